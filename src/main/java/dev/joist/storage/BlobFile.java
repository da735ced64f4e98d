package dev.joist.storage;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A file of stored blobs. Its name is new, so a retried task never touches an earlier attempt's.
 */
public final class BlobFile implements Closeable {
  private static final int BUFFER = 256 << 10;

  private final String name = UUID.randomUUID().toString();
  private final Location folder;
  private final Packing packing;
  private @Nullable WritableByteChannel channel;
  private @Nullable ByteBuffer pending;
  private long length;

  /** A file that is created when first written to. If packed, it can only be copied whole. */
  public BlobFile(Location folder, Packing packing) {
    this.folder = folder;
    this.packing = packing;
  }

  public void write(byte[] bytes, int from, int to) throws IOException {
    if (pending == null) {
      channel = packing.pack(folder.store().create(folder.child(name).path()));
      pending = ByteBuffer.allocate(BUFFER);
    }
    if (to - from > pending.remaining() || to - from >= BUFFER / 4) {
      flush();
    }
    if (to - from < BUFFER / 4) {
      pending.put(bytes, from, to - from);
    } else {
      for (int at = from; at < to; at += BUFFER) {
        writeFully(ByteBuffer.wrap(bytes, at, Math.min(BUFFER, to - at)));
      }
    }
    length += to - from;
  }

  private void flush() throws IOException {
    if (pending != null) {
      writeFully(pending.flip());
      pending.clear();
    }
  }

  private void writeFully(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      requireNonNull(channel).write(bytes);
    }
  }

  /** The bytes written so far, before any packing. */
  public long length() {
    return length;
  }

  /** What has been written since the file had this length. It is readable after {@link #close}. */
  public Blob since(long start) {
    return new Blob(null, name, start, length - start);
  }

  @Override
  public void close() throws IOException {
    try (WritableByteChannel open = channel) {
      if (open != null && open.isOpen()) {
        flush();
      }
    }
  }
}
