package dev.joist.physical;

import dev.joist.job.Side;
import dev.joist.job.Strategy;
import dev.joist.kernel.join.OutputKind;
import dev.joist.resources.Partitioning;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the two sides of a join meet. */
public sealed interface JoinDistribution extends Serializable {
  /**
   * One side goes whole to every worker, and the other is joined where it is read.
   *
   * @param side the build side
   * @param blockBytes an estimate of its encoded rows
   * @param tableBytes an estimate of its memory
   * @param ifTooLarge what happens if its table does not fit in memory
   */
  record Broadcast(Side side, long blockBytes, long tableBytes, IfTooLarge ifTooLarge)
      implements JoinDistribution {}

  /**
   * Blocks of both sides' rows are grouped by a hash of their keys.
   *
   * @param partitioning the groups and their partitions
   * @param filteredSide the side whose rows are first tested against a Bloom filter of the other's
   *     keys, if any
   * @param sharesHotPartitions whether several tasks may share a partition
   * @param ordering how the rows are sorted back into order, if they are
   */
  record Shuffle(
      Partitioning partitioning,
      @Nullable Side filteredSide,
      boolean sharesHotPartitions,
      @Nullable Ordering ordering)
      implements JoinDistribution {}

  /**
   * Blocks of both sides' rows are grouped by ranges of their compared value. It is for a join that
   * has no key to hash.
   *
   * @param partitioning the groups, with one partition for each range
   * @param ordering how the rows are sorted back into order, if they are
   */
  record ByValue(Partitioning partitioning, @Nullable Ordering ordering)
      implements JoinDistribution {
    @Override
    public Strategy strategy() {
      return Strategy.SHUFFLE;
    }
  }

  /**
   * Both sides are stored whole. Each task searches an index of the right for some of the left's
   * rows, and one task then writes all the rows, in order.
   *
   * @param reviews where the doubtful pairs go
   */
  record Search(Map<OutputKind, ReviewSink> reviews) implements JoinDistribution {
    @Override
    public Strategy strategy() {
      return Strategy.BROADCAST;
    }
  }

  /** Single rows are grouped by their keys. */
  record Cogroup(@Nullable Ordering ordering) implements JoinDistribution {}

  /** What becomes of a broadcast whose table does not fit in memory. */
  enum IfTooLarge {
    SHUFFLE,
    /** The user asked for a broadcast. */
    FAIL
  }

  /** Returns how the rows are sorted back into the order of the inputs, if they are. */
  default @Nullable Ordering ordering() {
    return null;
  }

  /** Returns its name in a report. */
  default Strategy strategy() {
    return this instanceof Broadcast
        ? Strategy.BROADCAST
        : this instanceof Shuffle ? Strategy.SHUFFLE : Strategy.COGROUP;
  }

  /** Returns whether the tasks of this side join their rows themselves, and send none on. */
  default boolean probesInPlace(Side side) {
    return this instanceof Broadcast broadcast && broadcast.side() != side;
  }
}
