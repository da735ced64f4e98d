package dev.joist.plan.rules;

import dev.joist.job.Strategy;
import dev.joist.physical.Decision;
import dev.joist.resources.Partitioning;
import java.util.List;

/** Decides whether several tasks may share a partition that proves far larger than the others. */
final class HotPartitionRule {
  private HotPartitionRule() {}

  static boolean apply(
      JoinFacts join,
      Strategy strategy,
      boolean sortsBack,
      Partitioning partitioning,
      List<Decision> log) {
    Verdict verdict = new Verdict("Sharing of hot keys", log);
    if (strategy != Strategy.SHUFFLE) {
      return verdict.notApplied("the strategy is not a shuffle");
    }
    if (join.needs().wholeKeys()) {
      return verdict.notApplied("one task must see all the rows of a key");
    }
    if (sortsBack) {
      return verdict.notApplied("every row must go through the sort that restores the order");
    }
    if (partitioning.groups() == 1) {
      return verdict.notApplied("one task joins all the rows");
    }
    return join.workers().parallelism() == 1
        ? verdict.notApplied("only one task runs at a time")
        : verdict.applied("a key's rows can be joined apart");
  }
}
