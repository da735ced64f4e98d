package dev.joist.format.parquet.write;

import dev.joist.kernel.row.Bytes;
import dev.joist.storage.Location;
import dev.joist.storage.blob.BlobFile;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.codec.Codec;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import org.apache.commons.io.IOUtils;

/** Bytes that are set aside and then read back: in the heap while they are few, else in a file. */
final class Spool implements Closeable {
  private static final int MAX_HELD_BYTES = 256 << 10;

  private final Location folder;
  private final BlobFile file;
  private final BlobReader reader;
  private final Bytes buffer = new Bytes();

  Spool(Location folder) {
    this.folder = folder;
    file = new BlobFile(folder, Codec.NONE);
    reader = new BlobReader(folder);
  }

  long size() {
    return isStored() ? file.lengthBytes() : buffer.size();
  }

  private boolean isStored() {
    return file.lengthBytes() > 0;
  }

  void add(byte[] bytes, int from, int to) throws IOException {
    if (!isStored() && to - from <= MAX_HELD_BYTES - buffer.size()) {
      buffer.add(bytes, from, to);
      return;
    }
    file.write(buffer.array(), 0, buffer.size());
    buffer.clear();
    file.write(bytes, from, to);
  }

  /** Ends writing, and declares how many ranges will be read alternately. */
  void finish(int ranges) throws IOException {
    file.close();
    reader.expectBlobs(Collections.nCopies(ranges, file.since(0)));
  }

  /** Returns the bytes between two offsets, once it is finished. The stream need not be closed. */
  InputStream range(long from, long to, int bufferBytes) {
    if (!isStored()) {
      return new ByteArrayInputStream(buffer.array(), (int) from, (int) (to - from));
    }
    return new BufferedInputStream(new BlobStream(reader, file.since(0), from, to), bufferBytes);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(file, reader);
    if (isStored()) {
      folder.child(file.since(0).file()).delete();
    }
  }
}
