package dev.joist.format.parquet.write;

import dev.joist.kernel.row.Bytes;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.codec.BlockInputStream;
import java.io.IOException;

/** The bytes of a blob between two offsets. It need not be closed. */
final class BlobStream extends BlockInputStream {
  private static final int MAX_READ_BYTES = 256 << 10;

  private final BlobReader reader;
  private final Blob blob;
  private final long end;
  private long position;

  BlobStream(BlobReader reader, Blob blob, long from, long to) {
    this.reader = reader;
    this.blob = blob;
    position = from;
    end = to;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = (int) Math.min(Math.min(length, MAX_READ_BYTES), end - position);
    if (count == 0) {
      return length == 0 ? 0 : -1;
    }
    Bytes bytes = new Bytes(count);
    reader.read(blob, position, count, bytes);
    System.arraycopy(bytes.array(), 0, into, offset, count);
    position += count;
    return count;
  }
}
