package dev.joist.plan.rules;

import dev.joist.job.Side;
import dev.joist.job.Strategy;
import dev.joist.kernel.join.OutputKind;
import dev.joist.physical.Decision;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.Ordering;
import dev.joist.physical.ReviewSink;
import dev.joist.resources.Partitioning;
import java.util.List;
import java.util.Map;

/** Applies, in order, the rules that decide how the rows of one join are distributed. */
public final class DistributionRules {
  private DistributionRules() {}

  /**
   * Returns the distribution, and adds each rule's decision to a log.
   *
   * @param provedTooLarge whether this run has tried a broadcast, and its table did not fit
   */
  public static JoinDistribution apply(JoinFacts join, boolean provedTooLarge, List<Decision> log) {
    Side built = BuildSideRule.apply(join);
    Strategy strategy = new StrategyRule(join, built, log).apply(provedTooLarge);
    Partitioning partitioning = partitioning(join, built);
    boolean sortsBack = RowOrderRule.apply(join, strategy, log);
    if (ValueRangeRule.apply(join, strategy, partitioning, log)) {
      return new JoinDistribution.ByValue(
          partitioning, sortsBack ? RowOrderRule.ordering(join) : null);
    }
    boolean filters = BloomFilterRule.apply(join, strategy, sortsBack, partitioning, log);
    boolean sharesHot = HotPartitionRule.apply(join, strategy, sortsBack, partitioning, log);
    if (strategy == Strategy.BROADCAST) {
      return new JoinDistribution.Broadcast(
          built,
          join.side(built).encodedBytes(),
          join.tableBytes(built),
          join.asked() == Strategy.BROADCAST
              ? JoinDistribution.IfTooLarge.FAIL
              : JoinDistribution.IfTooLarge.SHUFFLE);
    }
    Ordering ordering = sortsBack ? RowOrderRule.ordering(join) : null;
    return strategy == Strategy.COGROUP
        ? new JoinDistribution.Cogroup(ordering)
        : new JoinDistribution.Shuffle(
            partitioning, filters ? BloomFilterRule.largerSide(join) : null, sharesHot, ordering);
  }

  /** Returns that of a join by likeness, for which there is nothing to choose. */
  public static JoinDistribution search(Map<OutputKind, ReviewSink> reviews, List<Decision> log) {
    new Verdict("Strategy", log)
        .chose("broadcast of an index, in shards if it is large", "any two rows may be alike");
    return new JoinDistribution.Search(reviews);
  }

  private static Partitioning partitioning(JoinFacts join, Side built) {
    long leftBytes = join.left().encodedBytes();
    long rightBytes = join.right().encodedBytes();
    long heldBytes =
        join.tableBytes(built) + (join.needs().holdsBothSides() ? join.left().memoryBytes() : 0);
    Partitioning rows =
        RowOrderRule.fitsOneTask(join)
            ? new Partitioning(1, 1, leftBytes, rightBytes, 0)
            : join.workers().partition(heldBytes, leftBytes, rightBytes);
    // In a chain, the tables and blocks of other joins may be in the heap at the same time.
    return join.onlyJoin() ? rows.withHeapBytes(join.workers().heldBlocksBytes()) : rows;
  }
}
