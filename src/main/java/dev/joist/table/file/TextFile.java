package dev.joist.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Utf8;
import dev.joist.storage.Location;
import dev.joist.storage.codec.Codec;
import dev.joist.storage.codec.ReadAheadInputStream;
import dev.joist.table.FileHead;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * A file, and how its bytes become UTF-8 text.
 *
 * @param name what to call it in messages
 * @param location where it is
 * @param sizeBytes its bytes on disk
 * @param codec its compression
 * @param charset the name of its encoding
 * @param markBytes the bytes of its byte-order mark, which are no part of its text
 */
public record TextFile(
    String name, Location location, long sizeBytes, Codec codec, String charset, int markBytes)
    implements Serializable {

  private static final int HEAD_BYTES = 512;
  private static final int MIN_READ_AHEAD_BYTES = 1 << 20;

  /** Looks at the first bytes of a file. Refuses one that is plainly no text. */
  public static TextFile of(FileHead source, Charset declared) throws IOException {
    String name = source.name();
    Location location = source.location();
    long sizeBytes = source.sizeBytes();
    byte[] head = head(source, Codec.NONE);
    Codec codec = Codec.ofContent(head, name);
    if (codec != Codec.NONE) {
      head = head(source, codec);
    }
    ByteOrderMark mark =
        BOMInputStream.builder()
            .setByteArray(head)
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get()
            .getBOM();
    if (mark != null) {
      return new TextFile(name, location, sizeBytes, codec, mark.getCharsetName(), mark.length());
    }
    ForeignFiles.refuse(name, head, declared);
    return new TextFile(name, location, sizeBytes, codec, declared.name(), 0);
  }

  private static byte[] head(FileHead source, Codec codec) throws IOException {
    try (InputStream in = codec.decompress(source.open(0))) {
      return in.readNBytes(HEAD_BYTES);
    }
  }

  /** Returns whether the file is uncompressed UTF-8, so that reading can start at any offset. */
  public boolean isPlain() {
    return codec == Codec.NONE && charset.equals(UTF_8.name());
  }

  /** Returns bytes of its text as a string, with those that did not decode spelled out. */
  public String show(byte[] bytes, int from, int to) {
    return Utf8.show(bytes, from, to, !charset.equals(UTF_8.name()));
  }

  /**
   * Opens the text at an offset. The file is read to the size that it was planned with, no further.
   *
   * @param progress told of the bytes read from the disk
   */
  public InputStream open(long offset, LongConsumer progress) throws IOException {
    return open(location::open, offset, progress, UnaryOperator.identity());
  }

  /** Opens the text for reading to its end. A large archive is unpacked on a thread of its own. */
  public InputStream openToScan(long offset, LongConsumer progress) throws IOException {
    boolean ahead = codec != Codec.NONE && sizeBytes > MIN_READ_AHEAD_BYTES;
    return open(location::open, offset, progress, in -> ahead ? ReadAheadInputStream.of(in) : in);
  }

  /** Opens the text at its start, from bytes that planning may have read before. */
  public InputStream open(FileHead head, LongConsumer progress) throws IOException {
    return open(head::open, 0, progress, UnaryOperator.identity());
  }

  private InputStream open(
      IOFunction<Long, InputStream> bytes,
      long offset,
      LongConsumer progress,
      UnaryOperator<InputStream> unpacking)
      throws IOException {
    long start = isPlain() ? markBytes + offset : 0;
    InputStream in = new Planned(bytes.apply(start), sizeBytes - start, progress);
    if (isPlain()) {
      return in;
    }
    try {
      in = unpacking.apply(codec.decompress(in));
      IOUtils.skipFully(in, markBytes);
      in = charset.equals(UTF_8.name()) ? in : new Transcoder(in, Charset.forName(charset));
      IOUtils.skipFully(in, offset);
      return in;
    } catch (IOException failure) {
      IOUtils.closeQuietly(in);
      throw failure;
    }
  }

  private final class Planned extends ProxyInputStream {
    private final LongConsumer progress;
    private long left;

    Planned(InputStream file, long length, LongConsumer progress) throws IOException {
      super(BoundedInputStream.builder().setInputStream(file).setMaxCount(length).get());
      this.progress = progress;
      left = length;
    }

    @Override
    protected void afterRead(int count) throws IOException {
      if (count >= 0) {
        left -= count;
        progress.accept(count);
      } else if (left > 0) {
        throw new IOException(name + " became shorter while it was read");
      }
    }
  }
}
