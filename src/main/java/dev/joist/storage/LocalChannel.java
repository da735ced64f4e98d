package dev.joist.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A channel to a local file that adds the path to its exceptions. Java's own messages, such as "No
 * space left on device", name no file.
 */
record LocalChannel(String path, FileChannel channel) implements WritableByteChannel, OffsetWriter {
  @Override
  public void write(ByteBuffer bytes, long offset) throws IOException {
    try {
      for (long at = offset; bytes.hasRemaining(); ) {
        at += channel.write(bytes, at);
      }
    } catch (IOException failure) {
      throw named(failure);
    }
  }

  /** Opens the same file again, to write from an offset on. */
  LocalChannel at(long offset) throws IOException {
    return new LocalChannel(
        path, FileChannel.open(Path.of(path), StandardOpenOption.WRITE).position(offset));
  }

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
