package dev.joist.plan;

import dev.joist.job.Step;
import dev.joist.kernel.join.OutputKind;
import dev.joist.output.OutputPlan;
import dev.joist.physical.Decision;
import dev.joist.physical.JoinSpec;
import dev.joist.plan.rules.DistributionRules;
import dev.joist.plan.rules.JoinFacts;
import dev.joist.report.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One join, planned.
 *
 * @param step what was asked for
 * @param spec what the workers do
 * @param facts what the rules know of it
 * @param decisions what they decided
 * @param leftName the input on its left, or those joined so far
 * @param leftOn the left's key columns, as the input spells them
 * @param rightOn the right's
 * @param outputs what it publishes
 * @param condition how it matches besides its key, if it does
 * @param sums the columns that are added up
 * @param diff the columns of the diff that it is, if it is one
 */
public record JoinPlan(
    Step step,
    JoinSpec spec,
    JoinFacts facts,
    List<Decision> decisions,
    String leftName,
    List<String> leftOn,
    List<String> rightOn,
    Map<OutputKind, OutputPlan> outputs,
    @Nullable Condition condition,
    Sums sums,
    @Nullable DiffColumns diff) {

  JoinPlan shuffled() {
    List<Decision> log = new ArrayList<>();
    JoinSpec changed = spec.withDistribution(DistributionRules.apply(facts, true, log));
    return new JoinPlan(
        step, changed, facts, log, leftName, leftOn, rightOn, outputs, condition, sums, diff);
  }
}
