package dev.joist.plan;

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
 */
public record Partitioning(int groups, int perGroup, long leftBytes, long rightBytes)
    implements Serializable {

  public int partitions() {
    return groups * perGroup;
  }

  public long bytes(Side side) {
    return side == Side.LEFT ? leftBytes : rightBytes;
  }
}
