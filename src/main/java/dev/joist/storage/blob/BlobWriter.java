package dev.joist.storage.blob;

import dev.joist.kernel.row.Bytes;
import dev.joist.storage.Location;
import dev.joist.storage.codec.Codec;
import java.io.Closeable;
import java.io.IOException;

/** Makes one blob: inline while it is small, and otherwise in a file of its own. */
public final class BlobWriter implements Closeable {
  private final BlobFile file;
  private final byte[] filePrefix;
  private final Bytes held = new Bytes();

  public BlobWriter(Location folder) {
    this(folder, Codec.NONE, new byte[0]);
  }

  /**
   * A writer that, if the blob outgrows the inline limit, compresses its file with {@code codec}
   * and begins it with {@code filePrefix}.
   */
  public BlobWriter(Location folder, Codec codec, byte[] filePrefix) {
    file = new BlobFile(folder, codec);
    this.filePrefix = filePrefix.clone();
  }

  /** Returns a new blob of these bytes. */
  public static Blob store(Location folder, byte[] bytes) throws IOException {
    try (BlobWriter writer = new BlobWriter(folder)) {
      writer.write(bytes, bytes.length);
      return writer.finish();
    }
  }

  /** Adds the first bytes of an array. */
  public void write(byte[] bytes, int length) throws IOException {
    if (file.lengthBytes() == 0) {
      if (length <= Blob.MAX_INLINE_BYTES - held.size()) {
        held.add(bytes, 0, length);
        return;
      }
      file.write(filePrefix, 0, filePrefix.length);
      file.write(held.array(), 0, held.size());
    }
    file.write(bytes, 0, length);
  }

  /** Ends the blob, which can then be read. */
  public Blob finish() throws IOException {
    file.close();
    return file.lengthBytes() == 0 ? new Blob.Inline(held.toArray()) : file.since(0);
  }

  /** Returns the size of its file once it is finished, or 0 if it is inline. */
  public long fileBytes() throws IOException {
    return file.fileBytes();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
