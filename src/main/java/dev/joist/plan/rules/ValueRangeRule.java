package dev.joist.plan.rules;

import dev.joist.job.Strategy;
import dev.joist.physical.Decision;
import dev.joist.resources.Partitioning;
import java.util.List;

/** Decides whether a shuffle that has no key is cut into ranges of its compared value. */
final class ValueRangeRule {
  /** With fewer right rows in a range, too many left rows would be at its edges. */
  private static final int MIN_RIGHT_ROWS = 16;

  private ValueRangeRule() {}

  static boolean apply(
      JoinFacts join, Strategy strategy, Partitioning partitioning, List<Decision> log) {
    if (join.hasKey() || strategy != Strategy.SHUFFLE) {
      return false;
    }
    Verdict verdict = new Verdict("Cutting into ranges of values", log);
    if (!join.needs().cutsByValue()) {
      return verdict.notApplied("a row could match rows of any range");
    }
    if (partitioning.partitions() == 1) {
      return verdict.notApplied("one task joins all the rows");
    }
    boolean hasFewRights = join.right().rows() < (long) MIN_RIGHT_ROWS * partitioning.partitions();
    return (hasFewRights && !join.needs().wholeKeys())
        ? verdict.notApplied(join.right().name() + " has too few rows")
        : verdict.applied("the join has no key to divide its rows by");
  }
}
