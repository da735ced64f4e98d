package dev.joist.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Utf8;
import dev.joist.storage.codec.BlockInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Reads text in any charset as UTF-8. A {@code Reader} would either replace an undecodable byte or
 * fail without a line number. Here such a byte becomes 0xFF, which UTF-8 never holds, followed by
 * an escape. So the scanner can reject exactly that row, and nothing is lost.
 */
public final class Transcoder extends BlockInputStream {
  private static final int BUFFER_BYTES = 16 << 10;

  private final ReadableByteChannel source;
  private final CharsetDecoder decoder;
  private final ByteBuffer undecoded = ByteBuffer.allocate(BUFFER_BYTES);
  private final CharBuffer decoded = CharBuffer.allocate(2 * BUFFER_BYTES);
  private final Bytes ready = new Bytes();
  private int position;
  private boolean drained;

  public Transcoder(InputStream source, Charset charset) {
    this.source = Channels.newChannel(source);
    decoder = charset.newDecoder();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (position == ready.size()) {
      if (drained) {
        return -1;
      }
      refill();
    }
    int count = Math.min(length, ready.size() - position);
    System.arraycopy(ready.array(), position, into, offset, count);
    position += count;
    return count;
  }

  private void refill() throws IOException {
    ready.clear();
    position = 0;
    drained = source.read(undecoded) < 0;
    undecoded.flip();
    // Padding at the end of the file is skipped here, since it may not fill a whole UTF-16 or
    // UTF-32 character.
    while (drained
        && undecoded.hasRemaining()
        && UnpaddedInputStream.isPadding(undecoded.get(undecoded.position()))) {
      undecoded.get();
    }
    CoderResult result;
    do {
      result = decoder.decode(undecoded, decoded.clear(), drained);
      if (drained && result.isUnderflow()) {
        decoder.flush(decoded);
      }
      ready.add(decoded.flip().toString().getBytes(UTF_8));
      for (int i = 0; result.isError() && i < result.length(); i++) {
        ready.add(0xFF);
        ready.add(Utf8.spell(undecoded.get()).getBytes(UTF_8));
      }
    } while (!result.isUnderflow());
    undecoded.compact();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
