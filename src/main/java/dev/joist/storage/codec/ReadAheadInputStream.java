package dev.joist.storage.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stream ahead on its own thread, so that one core decompresses while another parses. A
 * failure reaches the reader after all the bytes that came before it. Commons IO's class of this
 * name is not used, because it can drop the bytes before a failure and treats an {@code
 * EOFException} as the normal end of the stream.
 */
public final class ReadAheadInputStream extends BlockInputStream {
  private static final int CHUNK_BYTES = 256 << 10;
  private static final int CHUNKS = 4;

  private final InputStream source;
  private final BlockingQueue<Chunk> filled = new ArrayBlockingQueue<>(CHUNKS);
  private final BlockingQueue<Chunk> emptied = new ArrayBlockingQueue<>(CHUNKS);
  private final Thread reader = new Thread(this::readAll, "joist-unpack");
  private Chunk current = new Chunk();

  private static final class Chunk {
    final byte[] bytes = new byte[CHUNK_BYTES];
    int position;
    int limit;
    boolean last;
    @Nullable Throwable failure;
  }

  private ReadAheadInputStream(InputStream source) {
    this.source = source;
    for (int i = 1; i < CHUNKS; i++) {
      emptied.add(new Chunk());
    }
  }

  /** Starts reading {@code source} ahead. Closing the returned stream closes the source too. */
  public static InputStream of(InputStream source) {
    ReadAheadInputStream ahead = new ReadAheadInputStream(source);
    ahead.reader.setDaemon(true);
    ahead.reader.start();
    return ahead;
  }

  private void readAll() {
    try {
      for (boolean last = false; !last; ) {
        Chunk chunk = emptied.take();
        fill(chunk);
        last = chunk.last;
        filled.add(chunk);
      }
    } catch (InterruptedException closed) {
      // The stream was closed, so the rest is not needed.
    }
  }

  private void fill(Chunk chunk) {
    chunk.position = 0;
    chunk.limit = 0;
    try {
      while (chunk.limit < CHUNK_BYTES && !chunk.last) {
        int count = source.read(chunk.bytes, chunk.limit, CHUNK_BYTES - chunk.limit);
        chunk.limit += Math.max(0, count);
        chunk.last = count < 0;
      }
    } catch (IOException | RuntimeException | Error failure) {
      chunk.failure = failure;
      chunk.last = true;
    }
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (length > 0 && current.position == current.limit) {
      if (current.last) {
        return end(current.failure);
      }
      try {
        Chunk next = filled.take();
        emptied.add(current);
        current = next;
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
    }
    int count = Math.min(length, current.limit - current.position);
    System.arraycopy(current.bytes, current.position, into, offset, count);
    current.position += count;
    return count;
  }

  private static int end(@Nullable Throwable failure) throws IOException {
    if (failure instanceof IOException checked) {
      throw checked;
    }
    if (failure instanceof RuntimeException unchecked) {
      throw unchecked;
    }
    if (failure instanceof Error error) {
      throw error;
    }
    return -1;
  }

  /** Waits for the thread, since closing a decoder that is in use can crash the JVM. */
  @Override
  public void close() throws IOException {
    reader.interrupt();
    boolean interrupted = false;
    while (reader.isAlive()) {
      try {
        reader.join();
      } catch (InterruptedException again) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    source.close();
  }
}
