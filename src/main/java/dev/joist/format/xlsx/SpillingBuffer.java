package dev.joist.format.xlsx;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.joist.job.RunFailedException;
import dev.joist.kernel.row.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Collects bytes that are then read at any position. A few stay in the heap. More go to a mapped
 * temporary file, which Unix unlinks as it is opened, so even a killed run leaves nothing behind.
 */
final class SpillingBuffer implements Closeable {
  private static final int MAX_HEAP_BYTES = 1 << 20;

  private final Bytes pending = new Bytes();
  private @Nullable FileChannel file;
  private int size;

  void add(byte[] bytes) {
    pending.add(bytes);
    size += bytes.length;
    if (pending.size() >= MAX_HEAP_BYTES) {
      spill();
    }
  }

  int size() {
    return size;
  }

  private FileChannel spill() {
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile("joist-strings", null), READ, WRITE, DELETE_ON_CLOSE);
      }
      Channels.newOutputStream(file).write(pending.array(), 0, pending.size());
      pending.clear();
      return file;
    } catch (IOException failure) {
      throw new RunFailedException(
          "Cannot keep a workbook's strings in %s (%s). Make room there, or choose another folder with JAVA_OPTS=-Djava.io.tmpdir=DIR."
              .formatted(System.getProperty("java.io.tmpdir"), failure.getMessage()),
          failure);
    }
  }

  /** Returns all the bytes, which stay readable after this is closed. */
  ByteBuffer finish() throws IOException {
    return file == null
        ? ByteBuffer.wrap(pending.toArray())
        : spill().map(FileChannel.MapMode.READ_ONLY, 0, size);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(file);
  }
}
