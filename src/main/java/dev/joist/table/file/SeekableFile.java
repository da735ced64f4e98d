package dev.joist.table.file;

import dev.joist.storage.Location;
import dev.joist.storage.ReadAhead;
import dev.joist.storage.Storage;
import dev.joist.storage.codec.BlockInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/**
 * A file that is read at any position, up to the size that it was planned with. A failure of the
 * storage is an {@link UncheckedIOException}, so that no decoder takes it for damage.
 */
public final class SeekableFile implements SeekableByteChannel {
  private final Storage.Positioned file;
  private final Location location;
  private final ReadAhead ahead = new ReadAhead();
  private final long sizeBytes;
  private long position;
  private boolean open = true;

  public SeekableFile(Location location, long sizeBytes) throws IOException {
    file = location.storage().openPositioned(location.path());
    this.location = location;
    this.sizeBytes = sizeBytes;
  }

  /**
   * Declares that {@code count} ranges will be read alternately, so that read-ahead can share its
   * memory among them.
   */
  public void expectRanges(int count) {
    ahead.addCursors(count);
  }

  /** Returns a stream of the bytes between two offsets, which need not be closed. */
  public InputStream range(long from, long to) {
    return new BlockInputStream() {
      private long at = from;

      @Override
      public int read(byte[] into, int offset, int length) {
        int count = readAt(at, to, into, offset, length);
        at += Math.max(0, count);
        return count;
      }
    };
  }

  private int readAt(long at, long end, byte[] into, int offset, int length) {
    long left = at < 0 ? 0 : Math.min(end, sizeBytes) - at;
    if (left <= 0) {
      return length == 0 ? 0 : -1;
    }
    int count = (int) Math.min(length, left);
    try {
      if (location.isInObjectStore()) {
        ahead.readFully(location, at, Math.min(end, sizeBytes), into, offset, count);
      } else {
        file.readFully(at, into, offset, count);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return count;
  }

  @Override
  @SuppressWarnings("ByteBufferBackingArray") // Its one reader's buffers are all in the heap.
  public int read(ByteBuffer into) {
    int count =
        readAt(
            position,
            sizeBytes,
            into.array(),
            into.arrayOffset() + into.position(),
            into.remaining());
    position += Math.max(0, count);
    into.position(into.position() + Math.max(0, count));
    return count;
  }

  @Override
  public int write(ByteBuffer bytes) {
    throw new NonWritableChannelException();
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long next) {
    position = next;
    return this;
  }

  @Override
  public long size() {
    return sizeBytes;
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() throws IOException {
    if (open) {
      open = false;
      file.close();
    }
  }
}
