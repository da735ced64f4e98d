package dev.joist.plan.rules;

import dev.joist.job.Side;
import dev.joist.logical.Emit;
import dev.joist.logical.JoinNode;
import dev.joist.physical.Decision;
import dev.joist.physical.JoinPlan;
import dev.joist.physical.Plan;
import java.util.List;
import java.util.stream.Stream;

/** Decides whether a join's keys are examined, for repeats and for what cleaning would match. */
public final class KeyProfileRule {
  private KeyProfileRule() {}

  /**
   * Returns how they are.
   *
   * @param hasHtmlReport whether the job writes an HTML report
   * @param isLast whether no other join, expression or report reads this one's rows
   */
  public static JoinPlan.Profiling apply(
      JoinNode join, Plan.Goal goal, boolean hasHtmlReport, boolean isLast, List<Decision> log) {
    Verdict verdict = new Verdict("Profile of the keys", log);
    boolean isCheck = goal == Plan.Goal.CHECK;
    boolean wantsUnique = !join.expectations().unique().isEmpty();
    if (!wantsUnique && !isCheck && !hasHtmlReport) {
      verdict.notApplied("no HTML report or --unique needs one");
      return JoinPlan.Profiling.NONE;
    }
    if (!wantsUnique && !(join.hasKey() && !(join.emit() instanceof Emit.Diff))) {
      verdict.notApplied("keys say little of this step");
      return JoinPlan.Profiling.NONE;
    }
    verdict.applied(wantsUnique ? "--unique needs one" : "the report shows one");
    return isCheck && isLast && keysCanCount(join)
        ? JoinPlan.Profiling.INSTEAD_OF_JOIN
        : JoinPlan.Profiling.BESIDE_JOIN;
  }

  /** Returns whether the keys alone give all that the join's report has. */
  private static boolean keysCanCount(JoinNode join) {
    return join.algorithm().needs().keysDecide()
        && join.cascade().isEmpty()
        && Stream.of(Side.values())
            .allMatch(
                side -> join.sums().cells(side).isEmpty() && join.values(side).checked().isEmpty());
  }
}
