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
 * Provides the memory for one reader's decompressed pages. The file's writer chose their size, and
 * one page of each column is needed at once. So pages that exceed a share of the heap go into a
 * memory-mapped scratch file.
 */
final class PageMemory implements Closeable {
  private static final PageBuffers.Pool<Bytes> SPARE_BUFFERS =
      new PageBuffers.Pool<>(() -> new Bytes(0), Bytes::clear);
  private static final int MIN_SEGMENT_BYTES = 4 << 20;

  /** A cluster's worker may see many more cores than it runs tasks. */
  private static final int MAX_EXPECTED_TASKS = 8;

  private final long heapBytes;
  private final PageBuffers<Bytes> buffers = new PageBuffers<>(SPARE_BUFFERS);
  private final List<ByteBuffer> segments = new ArrayList<>();
  private @Nullable FileChannel scratch;
  private long claimedBytes;

  /**
   * The buffer for a compressed page. All columns share it, since a page is decompressed at once.
   */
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
   * Reclaims all memory for the next row group, whose columns need {@code otherBytes} of heap
   * besides their pages.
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
   * @param moreBytes the heap that the page needs beyond what its column has already claimed
   */
  boolean claim(long moreBytes, int storedBytes) {
    boolean fits = claimedBytes + moreBytes + storedBytes <= heapBytes;
    claimedBytes += fits ? moreBytes : 0;
    return fits || (moreBytes == 0 && storedBytes < stored.array().length);
  }

  Bytes heapBuffer() {
    return buffers.next();
  }

  /** Returns a buffer for a compressed page, which is valid until the next call. */
  ByteBuffer roomForStored(int length, boolean inHeap) {
    if (inHeap) {
      stored.clear();
      stored.extend(length);
      return ByteBuffer.wrap(stored.array(), 0, length);
    }
    storedOutside = reuse(storedOutside, length);
    return storedOutside.slice(0, length);
  }

  /**
   * Returns an off-heap buffer of at least {@code length} bytes, which is {@code old} if that is
   * large enough.
   */
  ByteBuffer reuse(ByteBuffer old, int length) {
    return old.isDirect() && old.capacity() >= length
        ? old
        : outsideHeap((int) Math.max(length, Math.min(1 << 30, 2L * old.capacity())));
  }

  /** Returns an off-heap buffer of exactly {@code length} bytes. */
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

  /**
   * Maps a new segment of the scratch file. A failure is unchecked, like those of the storage, so
   * that no decoder reports it as damage.
   */
  private ByteBuffer map(int length) {
    try {
      if (scratch == null) {
        scratch =
            FileChannel.open(
                Files.createTempFile("joist-", ".pages"), READ, WRITE, DELETE_ON_CLOSE);
      }
      long start = scratch.size();
      // Writing zeros makes a full disk fail here. A write to a sparse mapping would crash the
      // process instead.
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
      // Truncating frees the disk space now. Otherwise it stays in use until the mappings are
      // garbage collected.
      if (file != null && file.isOpen()) {
        file.truncate(0);
      }
    }
  }
}
