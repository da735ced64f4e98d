package dev.joist.plan.rules;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.Strategy;
import dev.joist.kernel.sort.RowIds;
import dev.joist.physical.Decision;
import dev.joist.physical.Ordering;
import java.util.List;

/**
 * Decides whether the rows of a join that is not broadcast are sorted back into the order of its
 * inputs.
 */
public final class RowOrderRule {
  /**
   * An upper bound on a paired row's memory per encoded byte. The worst case is a row of two bytes.
   */
  private static final int MAX_MEMORY_PER_BYTE = 128;

  private RowOrderRule() {}

  /** Returns whether the manual promises an order although nobody asked for one. */
  private static boolean isPromised(JoinFacts join) {
    return !join.isPass() && isPromised(join, join.needs().wholeKeys());
  }

  private static boolean isPromised(JoinFacts join, boolean wholeKeys) {
    return switch (join.asked()) {
      case AUTO -> join.right().small() && (!wholeKeys || join.left().small());
      case BROADCAST -> wholeKeys;
      case SHUFFLE, COGROUP -> false;
    };
  }

  /**
   * Returns whether one task is sure to join all the rows in memory at once, which keeps their
   * order at no cost. A partition that proved too large would be cut up, and lose it.
   */
  static boolean fitsOneTask(JoinFacts join) {
    long bytes = Math.max(join.left().encodedBytes(), join.right().encodedBytes());
    return join.needs().wholeKeys()
        && isPromised(join)
        && join.orderWanted() == null
        && join.left().basis() != SideSize.Basis.GUESSED
        && MAX_MEMORY_PER_BYTE * bytes + join.indexBytes() <= join.workers().maxBuildBytes();
  }

  static boolean apply(JoinFacts join, Strategy strategy, List<Decision> log) {
    Verdict verdict = new Verdict("Sorting back into order", log);
    if (join.isPass()) {
      return false;
    }
    String wanted = join.orderWanted();
    if (wanted == null && !isPromised(join)) {
      return verdict.notApplied("nothing depends on the order");
    }
    if (strategy == Strategy.BROADCAST) {
      return verdict.notApplied("a broadcast of the right keeps the order");
    }
    if (fitsOneTask(join)) {
      return verdict.notApplied("one task joins all the rows, in order");
    }
    return verdict.applied(
        requireNonNullElse(wanted, "small inputs and broadcasts keep their order"));
  }

  /** Decides whether the rows of all of a join's passes are sorted, after the last. */
  public static boolean applyAfterPasses(JoinFacts join, List<Decision> log) {
    Verdict verdict = new Verdict("Sorting back into order", log);
    return (join.orderWanted() == null && !isPromised(join, true))
        ? verdict.notApplied("nothing depends on the order")
        : verdict.applied(
            requireNonNullElse(join.orderWanted(), "small inputs and broadcasts keep their order"));
  }

  /** Shares the ids out between the sides, so that equal ranges of ids hold about equal bytes. */
  public static Ordering ordering(JoinFacts join) {
    SideSize left = join.left();
    SideSize right = join.right();
    // Assume that each left row has one partner, and that half of the right's rows have none.
    double leftOutput =
        left.encodedBytes() + (double) left.rows() * right.encodedBytes() / (right.rows() + 1);
    double rightOutput = join.writesRightAlone() ? right.encodedBytes() / 2.0 : 0;
    double leftShare =
        Math.max(1 / 64.0, Math.min(63 / 64.0, leftOutput / (leftOutput + rightOutput + 1)));
    long outputBytes = (long) (leftOutput + rightOutput) + Long.BYTES * left.rows();
    // The sort is stable. So if a left row's pairs are made in the right's order, a right row needs
    // an id only where it can appear alone.
    boolean pairsInOrder = join.needs().pairsInOrder() && join.asked() != Strategy.COGROUP;
    return new Ordering(
        join.workers().partitionByRowId(outputBytes),
        left.rows(),
        right.rows(),
        (long) (leftShare * (1L << RowIds.BITS)),
        join.writesRightAlone() || !pairsInOrder);
  }
}
