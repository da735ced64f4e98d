package dev.joist.storage.blob;

import static java.util.Objects.requireNonNull;

import dev.joist.storage.Location;
import dev.joist.storage.codec.Codec;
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
  private static final int BUFFER_BYTES = 256 << 10;

  private final String name = UUID.randomUUID().toString();
  private final Location folder;
  private final Codec codec;
  private @Nullable WritableByteChannel channel;
  private @Nullable ByteBuffer pending;
  private long lengthBytes;

  /** A file that is created when first written to. If compressed, it can only be copied whole. */
  public BlobFile(Location folder, Codec codec) {
    this.folder = folder;
    this.codec = codec;
  }

  public void write(byte[] bytes, int from, int to) throws IOException {
    if (pending == null) {
      channel = codec.compress(folder.storage().create(folder.child(name).path()));
      pending = ByteBuffer.allocate(BUFFER_BYTES);
    }
    if (to - from > pending.remaining() || to - from >= BUFFER_BYTES / 4) {
      flush();
    }
    if (to - from < BUFFER_BYTES / 4) {
      pending.put(bytes, from, to - from);
    } else {
      for (int at = from; at < to; at += BUFFER_BYTES) {
        writeFully(ByteBuffer.wrap(bytes, at, Math.min(BUFFER_BYTES, to - at)));
      }
    }
    lengthBytes += to - from;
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

  /** The bytes written so far, before any compression. */
  public long lengthBytes() {
    return lengthBytes;
  }

  /** What has been written since the file had this length. It is readable after {@link #close}. */
  public Blob.Stored since(long start) {
    return new Blob.Stored(name, start, lengthBytes - start);
  }

  @Override
  public void close() throws IOException {
    try (WritableByteChannel open = channel) {
      if (open != null && open.isOpen()) {
        flush();
      }
    }
  }

  /** Returns its size on disk, once it is closed. */
  long fileBytes() throws IOException {
    return codec == Codec.NONE || lengthBytes == 0
        ? lengthBytes
        : folder.storage().status(folder.child(name).path()).sizeBytes();
  }
}
