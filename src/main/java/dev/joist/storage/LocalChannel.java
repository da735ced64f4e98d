package dev.joist.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileSystemException;

/**
 * A channel to a local file that adds the path to its exceptions. Java's own messages, such as "No
 * space left on device", name no file.
 */
record LocalChannel(String path, FileChannel channel) implements WritableByteChannel {
  @Override
  public int write(ByteBuffer bytes) throws IOException {
    try {
      return channel.write(bytes);
    } catch (IOException failure) {
      throw named(failure);
    }
  }

  /**
   * Appends part of another file with {@code transferTo}, and returns the number of bytes copied.
   */
  long transfer(FileChannel from, long position, long count) throws IOException {
    try {
      return from.transferTo(position, count, channel);
    } catch (IOException failure) {
      throw named(failure);
    }
  }

  @Override
  public boolean isOpen() {
    return channel.isOpen();
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } catch (IOException failure) {
      throw named(failure);
    }
  }

  private IOException named(IOException failure) {
    IOException named = new FileSystemException(path, null, failure.getMessage());
    named.initCause(failure);
    return named;
  }
}
