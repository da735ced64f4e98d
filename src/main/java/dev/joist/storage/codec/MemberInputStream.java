package dev.joist.storage.codec;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * Decompresses the concatenated members of a gzip, bzip2, zlib or LZ4 file. It accepts zeros after
 * the last member, as tapes and block devices leave them. The library's own loop reports those as
 * damage.
 */
final class MemberInputStream extends BlockInputStream {
  private final BufferedInputStream source;
  private final IOFunction<InputStream, InputStream> decoder;
  private InputStream member;
  private boolean drained;

  /** A stream whose decoder reads one member, and leaves its source just past it. */
  MemberInputStream(BufferedInputStream source, IOFunction<InputStream, InputStream> decoder)
      throws IOException {
    this.source = source;
    this.decoder = decoder;
    member = decoder.apply(CloseShieldInputStream.wrap(source));
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (!drained) {
      int count = member.read(into, offset, length);
      if (count >= 0) {
        return count;
      }
      nextMember();
    }
    return -1;
  }

  private void nextMember() throws IOException {
    member.close();
    source.mark(1);
    int next = source.read();
    if (next > 0) {
      source.reset();
      member = decoder.apply(CloseShieldInputStream.wrap(source));
      return;
    }
    while (next == 0) {
      next = source.read();
    }
    if (next > 0) {
      // Zeros between members are not padding: they may have overwritten a member.
      throw new IOException("Data follows the zeros after a member");
    }
    drained = true;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(member, source);
  }
}
