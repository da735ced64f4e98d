package dev.joist.plan.rules;

import dev.joist.job.Side;
import dev.joist.job.Strategy;
import dev.joist.kernel.filter.BloomFilter;
import dev.joist.physical.Decision;
import dev.joist.resources.Partitioning;
import java.util.List;

/**
 * Decides whether the larger side's rows are tested against the smaller side's keys, so that those
 * with no match are never shuffled.
 */
final class BloomFilterRule {
  private BloomFilterRule() {}

  static Side largerSide(JoinFacts join) {
    return join.left().rows() <= join.right().rows() ? Side.RIGHT : Side.LEFT;
  }

  static boolean apply(
      JoinFacts join,
      Strategy strategy,
      boolean sortsBack,
      Partitioning partitioning,
      List<Decision> log) {
    Verdict verdict = new Verdict("Bloom filter", log);
    SideSize larger = join.side(largerSide(join));
    SideSize smaller = join.side(largerSide(join).other());
    if (strategy != Strategy.SHUFFLE) {
      return verdict.notApplied("the strategy is not a shuffle");
    }
    if (!join.hasKey()) {
      return verdict.notApplied("the join has no key");
    }
    if (!join.needs().mayFilter()) {
      return verdict.notApplied("the algorithm must see every row, to say why it has no match");
    }
    if (sortsBack) {
      return verdict.notApplied("every row must go through the sort that restores the order");
    }
    if (partitioning.groups() == 1) {
      return verdict.notApplied("one task joins all the rows");
    }
    if (2 * smaller.rows() > larger.rows()) {
      return verdict.notApplied("neither side has twice the other's rows");
    }
    return BloomFilter.fits(smaller.rows(), join.workers().maxFilterBytes())
        ? verdict.applied(larger.name() + " has at least twice the rows of " + smaller.name())
        : verdict.notApplied(
            "a filter of the keys of " + smaller.name() + " would take too much memory");
  }
}
