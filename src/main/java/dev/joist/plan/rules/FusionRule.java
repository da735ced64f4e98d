package dev.joist.plan.rules;

import dev.joist.job.Side;
import dev.joist.logical.Port;
import dev.joist.logical.ScanNode;
import dev.joist.physical.Decision;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinPlan;
import dev.joist.resources.Workers;
import java.util.ArrayList;
import java.util.List;

/** Lets neighbouring broadcasts share their tasks, while their tables fit in memory together. */
public final class FusionRule {
  private FusionRule() {}

  /**
   * Returns the joins that match their rows, in the sets that share their tasks.
   *
   * @param provedTooLarge whether this run has tried that, and the tables did not fit
   */
  public static List<List<JoinPlan>> apply(
      List<JoinPlan> joins, Workers workers, boolean provedTooLarge, List<Decision> log) {
    List<List<JoinPlan>> fusions = new ArrayList<>();
    long freeBytes = 0;
    JoinPlan before = null;
    for (JoinPlan join : joins) {
      if (join.profiling() == JoinPlan.Profiling.INSTEAD_OF_JOIN) {
        continue;
      }
      if (before == null || !fuses(before, join, freeBytes, provedTooLarge, log)) {
        fusions.add(new ArrayList<>());
        freeBytes = workers.worthSharingBytes();
      }
      fusions.get(fusions.size() - 1).add(join);
      freeBytes -=
          join.spec().distribution() instanceof JoinDistribution.Broadcast broadcast
              ? broadcast.tableBytes()
              : 0;
      before = join;
    }
    return fusions;
  }

  private static boolean fuses(
      JoinPlan before, JoinPlan join, long freeBytes, boolean provedTooLarge, List<Decision> log) {
    Verdict verdict =
        new Verdict("Fusing step " + (join.number() + 1) + " with the one before", log);
    if (!(before.spec().distribution() instanceof JoinDistribution.Broadcast
        && join.spec().distribution() instanceof JoinDistribution.Broadcast broadcast)) {
      return verdict.notApplied("they are not both broadcasts");
    }
    if (before.cascade().isPresent() || join.spec().ids() != null) {
      return verdict.notApplied("the rows of one of them need ids");
    }
    if (!before.node().port(Port.Rows.RESULT).isSameAs(join.node().side(Side.LEFT).from())
        || !(join.node().side(Side.RIGHT).from() instanceof ScanNode)) {
      return verdict.notApplied("it does not join that one's result with an input");
    }
    return (provedTooLarge || broadcast.tableBytes() > freeBytes)
        ? verdict.notApplied("their tables do not fit in memory together")
        : verdict.applied("their tables fit in memory together");
  }
}
