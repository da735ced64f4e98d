package dev.joist.resources;

import dev.joist.job.Side;
import java.io.Serializable;

/**
 * How a shuffle divides keys. The runner sees only groups, which keeps its elements few and large.
 * Within a group's blocks, rows are sorted further into partitions that are joined one by one.
 *
 * @param groups the keys of the {@code CoGroupByKey}
 * @param perGroup the partitions in each
 * @param leftBytes the expected bytes of the left side
 * @param rightBytes the expected bytes of the right side
 * @param heapBytes how much of both sides may wait in the heap of a runner that has no shuffle
 */
public record Partitioning(
    int groups, int perGroup, long leftBytes, long rightBytes, long heapBytes)
    implements Serializable {
  public Partitioning withHeapBytes(long bytes) {
    return new Partitioning(groups, perGroup, leftBytes, rightBytes, bytes);
  }

  /** Returns the part of {@link #heapBytes} for a task that is expected to give so many bytes. */
  public long heapBytesOfTask(long expectedBytes) {
    return (long) ((double) heapBytes * expectedBytes / (leftBytes + rightBytes + 1));
  }

  /** Returns the bytes that one group is expected to have. */
  public long groupBytes() {
    return (leftBytes + rightBytes) / groups;
  }

  public int partitions() {
    return groups * perGroup;
  }

  public long bytes(Side side) {
    return side == Side.LEFT ? leftBytes : rightBytes;
  }
}
