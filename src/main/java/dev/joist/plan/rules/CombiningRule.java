package dev.joist.plan.rules;

import dev.joist.job.Side;
import dev.joist.logical.JoinNode;
import dev.joist.physical.Combining;
import dev.joist.physical.Decision;
import dev.joist.physical.JoinDistribution;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether each task reduces its own right rows by key, before they are shuffled or
 * broadcast.
 */
public final class CombiningRule {
  private CombiningRule() {}

  public static @Nullable Combining apply(
      JoinNode node, JoinFacts join, JoinDistribution distribution, List<Decision> log) {
    if (node.reduction().isEmpty()) {
      return null;
    }
    // Most of the right's keys are likely to be the left's too.
    return applies(node, join, distribution, log)
        ? new Combining(Math.min(join.left().rows(), join.right().rows()))
        : null;
  }

  private static boolean applies(
      JoinNode node, JoinFacts join, JoinDistribution distribution, List<Decision> log) {
    Verdict verdict = new Verdict("Reducing the right as it is read", log);
    if (!node.algorithm().takesPartials()) {
      return verdict.notApplied("a left row's partner depends on more than its key");
    }
    if (distribution instanceof JoinDistribution.Cogroup) {
      return verdict.notApplied("cogroup groups single rows");
    }
    return (join.writesRightAlone() || !node.sums().cells(Side.RIGHT).isEmpty())
        ? verdict.notApplied("the right's own rows are written or added up")
        : verdict.applied("all the left rows of a key have one partner");
  }
}
