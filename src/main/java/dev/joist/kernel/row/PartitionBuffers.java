package dev.joist.kernel.row;

import java.util.Arrays;

/** Holds encoded rows by partition, until the caller takes them. */
public final class PartitionBuffers {
  private final Bytes[] partitions;
  private final int[] rows;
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

  public void added(int partition, int rowBytes) {
    rows[partition]++;
    memoryBytes += rowBytes + Slice.INDEX_BYTES_PER_ROW;
  }

  public int rows(int partition) {
    return rows[partition];
  }

  /** The {@link Slice#memoryBytes} of all that is held. */
  public long memoryBytes() {
    return memoryBytes;
  }

  /** Forgets the rows. Buffers are kept, unless a passing hot key has blown them up. */
  public void clear() {
    long fairBytes = 2 * memoryBytes / partitions.length + 256;
    long capacity = Arrays.stream(partitions).mapToLong(buffer -> buffer.array().length).sum();
    long largestKept = capacity <= fairBytes * partitions.length ? capacity : fairBytes;
    for (int partition = 0; partition < partitions.length; partition++) {
      if (partitions[partition].array().length > largestKept) {
        partitions[partition] = new Bytes();
      }
      partitions[partition].clear();
    }
    Arrays.fill(rows, 0);
    memoryBytes = 0;
  }
}
