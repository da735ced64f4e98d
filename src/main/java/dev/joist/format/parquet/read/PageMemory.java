package dev.joist.format.parquet.read;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.joist.kernel.row.Bytes;
import dev.joist.table.file.PageBuffers;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one reader's pages are unpacked. A file's writer chose their size, and one of each column
 * is needed at once. So those past a share of the heap go into a mapped scratch file.
 */
final class PageMemory implements Closeable {
  private static final PageBuffers.Pool SPARE_BUFFERS = new PageBuffers.Pool();
  private static final int MIN_SEGMENT_BYTES = 4 << 20;

  /** A cluster's worker may see many more cores than it runs tasks. */
  private static final int MAX_EXPECTED_TASKS = 8;

  private final long heapBytes;
  private final PageBuffers buffers = new PageBuffers(SPARE_BUFFERS);
  private final List<ByteBuffer> segments = new ArrayList<>();
  private @Nullable FileChannel scratch;
  private long claimedBytes;

  /** A page as it is stored is needed only until it is unpacked, so all columns share these. */
  private Bytes stored = buffers.next();

  private ByteBuffer storedOutside = ByteBuffer.allocate(0);

  PageMemory(long heapBytes) {
    this.heapBytes = heapBytes;
  }

  static int expectedTasks() {
    return Math.min(MAX_EXPECTED_TASKS, Runtime.getRuntime().availableProcessors());
  }

  /** Returns the heap that one task's pages may take. */
  static long usualShare() {
    return Runtime.getRuntime().maxMemory() / 4 / expectedTasks();
  }

  /**
   * Takes everything back for the next row group, whose columns need so much beside their pages.
   */
  void recycle(long otherBytes) {
    buffers.recycle();
    stored = buffers.next();
    storedOutside = ByteBuffer.allocate(0);
    segments.forEach(ByteBuffer::clear);
    claimedBytes = otherBytes;
  }

  /**
   * Returns whether a page may be unpacked in the heap, and then counts it.
   *
   * @param moreBytes what it takes there beyond what its column has claimed before
   */
  boolean claim(long moreBytes, int storedBytes) {
    boolean fits = claimedBytes + moreBytes + storedBytes <= heapBytes;
    claimedBytes += fits ? moreBytes : 0;
    return fits || (moreBytes == 0 && storedBytes < stored.array().length);
  }

  Bytes heapBuffer() {
    return buffers.next();
  }

  /** Returns room for a page as it is stored, which is valid until the next call. */
  ByteBuffer roomForStored(int length, boolean inHeap) {
    if (inHeap) {
      stored.clear();
      stored.extend(length);
      return ByteBuffer.wrap(stored.array(), 0, length);
    }
    storedOutside = reuse(storedOutside, length);
    return storedOutside.slice(0, length);
  }

  /** Returns room outside the heap for at least so many bytes: the old one, if it is that large. */
  ByteBuffer reuse(ByteBuffer old, int length) {
    return old.isDirect() && old.capacity() >= length
        ? old
        : outsideHeap((int) Math.max(length, Math.min(1 << 30, 2L * old.capacity())));
  }

  /** Returns room for exactly so many bytes. */
  ByteBuffer outsideHeap(int length) {
    ByteBuffer segment =
        segments.stream()
            .filter(mapped -> mapped.remaining() >= length)
            .findFirst()
            .orElseGet(() -> map(Math.max(MIN_SEGMENT_BYTES, length)));
    int start = segment.position();
    segment.position(start + length);
    return segment.slice(start, length);
  }

  /** A failure is unchecked, as the storage's are, so that no decoder takes it for damage. */
  private ByteBuffer map(int length) {
    try {
      if (scratch == null) {
        scratch =
            FileChannel.open(
                Files.createTempFile("joist-", ".pages"), READ, WRITE, DELETE_ON_CLOSE);
      }
      long start = scratch.size();
      // A full disk must show here. Under a mapping, it would crash the process.
      ByteBuffer zeros = ByteBuffer.allocate(64 << 10);
      for (long at = start; at < start + length; ) {
        at += scratch.write(zeros.clear(), at);
      }
      segments.add(scratch.map(FileChannel.MapMode.READ_WRITE, start, length));
      return segments.get(segments.size() - 1);
    } catch (IOException failure) {
      throw new UncheckedIOException(
          new IOException(
              "Parquet pages that do not fit the heap cannot be kept in java.io.tmpdir, %s (%s)"
                  .formatted(System.getProperty("java.io.tmpdir"), failure.getMessage()),
              failure));
    }
  }

  /** No page may be used after this. */
  @Override
  public void close() throws IOException {
    buffers.release();
    segments.clear();
    try (FileChannel file = scratch) {
      // Otherwise its space would stay in use until the mappings are collected.
      if (file != null && file.isOpen()) {
        file.truncate(0);
      }
    }
  }
}
