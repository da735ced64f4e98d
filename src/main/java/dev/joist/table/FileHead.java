package dev.joist.table;

import dev.joist.kernel.row.Bytes;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.ObjectStore;
import dev.joist.storage.codec.BlockInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file whose first bytes are fetched once, however often planning reads them. On HDFS each
 * opening is a request to the name node. For one thread only.
 */
public final class FileHead implements Closeable {
  /** Enough for one block of bzip2. A second pass that reads further opens the file again. */
  private static final int MAX_KEPT_BYTES = 1 << 20;

  private final Listing.Found file;
  private final Bytes kept = new Bytes();
  private @Nullable InputStream source;
  private long sourcePosition;

  public FileHead(Listing.Found file) {
    this.file = file;
  }

  /** Returns what to call the file in messages. */
  public String name() {
    return file.name();
  }

  /**
   * Returns where it is. In an object store, only the version that was listed can be read there.
   */
  public Location location() {
    Location location = file.location();
    return location.storage() instanceof ObjectStore store
        ? new Location(store.pinnedTo(file.status()), location.path())
        : location;
  }

  /** Returns its size when it was listed. No split may read beyond that. */
  public long sizeBytes() {
    return file.status().sizeBytes();
  }

  /** Returns the file's bytes from an offset on. The stream need not be closed. */
  public InputStream open(long offset) {
    return new BlockInputStream() {
      private long position = offset;

      @Override
      public int read(byte[] into, int at, int length) throws IOException {
        int count = length == 0 ? 0 : readAt(position, into, at, length);
        position += Math.max(0, count);
        return count;
      }
    };
  }

  private int readAt(long position, byte[] into, int at, int length) throws IOException {
    if (position < kept.size()) {
      int count = (int) Math.min(length, kept.size() - position);
      System.arraycopy(kept.array(), (int) position, into, at, count);
      return count;
    }
    if (source == null || sourcePosition != position) {
      close();
      source = location().open(position);
      sourcePosition = position;
    }
    int count = source.read(into, at, length);
    if (count > 0) {
      if (position == kept.size() && position < MAX_KEPT_BYTES) {
        kept.add(into, at, at + count);
      }
      sourcePosition += count;
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(source);
    source = null;
  }
}
