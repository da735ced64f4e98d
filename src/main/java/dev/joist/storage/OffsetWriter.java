package dev.joist.storage;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/**
 * Lets several threads write one new file, each at offsets that it has reserved. Every byte must be
 * written once. Thread-safe.
 */
public interface OffsetWriter {
  /** Writes all that remains of a buffer. */
  void write(ByteBuffer bytes, long offset) throws IOException;

  /**
   * Returns a writer to a channel that is still empty. Unless that is a local file, each write
   * waits for those before it.
   */
  static OffsetWriter of(WritableByteChannel channel) {
    return channel instanceof LocalChannel file ? file : new InOrder(channel);
  }

  /** For a file system that can only append. */
  final class InOrder implements OffsetWriter {
    private final WritableByteChannel channel;
    private long written;

    private InOrder(WritableByteChannel channel) {
      this.channel = channel;
    }

    @Override
    public synchronized void write(ByteBuffer bytes, long offset) throws IOException {
      try {
        while (written < offset) {
          wait();
        }
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
      while (bytes.hasRemaining()) {
        written += channel.write(bytes);
      }
      notifyAll();
    }
  }
}
