package dev.joist.kernel.row;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;

/** Holds encoded rows by partition, until the caller takes them. */
public final class PartitionBuffers {
  private static final int SMALL_BYTES = 256;

  private final Bytes[] partitions;
  private final int[] rows;

  /** The empty partitions whose buffers have already grown, and so are worth reusing. */
  private final BitSet roomy = new BitSet();

  private long memoryBytes;

  /** Buffers that begin with room for about this many bytes of rows. */
  public PartitionBuffers(int count, long expectedBytes) {
    partitions = new Bytes[count];
    Arrays.setAll(partitions, partition -> new Bytes((int) (expectedBytes / count * 9 / 8)));
    rows = new int[count];
  }

  public int count() {
    return partitions.length;
  }

  /** Returns a partition's rows. After adding one, call {@link #added}. */
  public Bytes bytes(int partition) {
    return partitions[partition];
  }

  /**
   * Like {@link #bytes}, for rows that may arrive sorted by partition. Only a few partitions are
   * then in use at a time, so each takes over the grown buffer of an empty one.
   */
  public Bytes bytesInTurn(int partition) {
    if (rows[partition] == 0 && !roomy.isEmpty()) {
      int giver = roomy.get(partition) ? partition : roomy.length() - 1;
      roomy.clear(giver);
      Collections.swap(Arrays.asList(partitions), partition, giver);
    }
    return partitions[partition];
  }

  public void added(int partition, int rowBytes) {
    rows[partition]++;
    memoryBytes += rowBytes + Slice.INDEX_BYTES_PER_ROW;
  }

  /**
   * Returns the total bytes of the partitions from {@code first} up to, but excluding, {@code end}.
   */
  public long sizeBytes(int first, int end) {
    long bytes = 0;
    for (int partition = first; partition < end; partition++) {
      bytes += partitions[partition].size();
    }
    return bytes;
  }

  /** Returns how many partitions have rows. */
  public int filled() {
    int filled = 0;
    for (int count : rows) {
      filled += Integer.signum(count);
    }
    return filled;
  }

  public int rows(int partition) {
    return rows[partition];
  }

  /** The {@link Slice#memoryBytes} of all that is held. */
  public long memoryBytes() {
    return memoryBytes;
  }

  /**
   * Removes all rows. If the buffers together are more than twice as large as the rows needed, the
   * mostly empty ones are released.
   */
  public void clear() {
    long capacity = 0;
    for (Bytes buffer : partitions) {
      capacity += buffer.array().length;
    }
    boolean tooLarge = capacity > 2 * memoryBytes + (long) SMALL_BYTES * partitions.length;
    for (int partition = 0; partition < partitions.length; partition++) {
      Bytes buffer = partitions[partition];
      if (tooLarge && buffer.array().length > 2L * buffer.size() + SMALL_BYTES) {
        partitions[partition] = new Bytes();
        roomy.clear(partition);
      } else if (rows[partition] > 0) {
        roomy.set(partition);
      }
      buffer.clear();
    }
    Arrays.fill(rows, 0);
    memoryBytes = 0;
  }
}
