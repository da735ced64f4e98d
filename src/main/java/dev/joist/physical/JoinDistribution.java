package dev.joist.physical;

import dev.joist.job.Side;
import dev.joist.job.Strategy;
import java.io.Serializable;

/** How the two sides of a join meet. */
public sealed interface JoinDistribution extends Serializable {
  /**
   * One side goes whole to every worker, and the other is joined where it is read.
   *
   * @param side the build side
   * @param tableBytes an estimate of its memory
   * @param ifTooLarge what happens if its table does not fit in memory
   */
  record Broadcast(Side side, long tableBytes, IfTooLarge ifTooLarge) implements JoinDistribution {}

  /** Blocks of both sides' rows are grouped by a hash of their keys. */
  record Shuffle() implements JoinDistribution {}

  /** Single rows are grouped by their keys. */
  record Cogroup() implements JoinDistribution {}

  /** What becomes of a broadcast whose table does not fit in memory. */
  enum IfTooLarge {
    SHUFFLE,
    /** The user asked for a broadcast. */
    FAIL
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
