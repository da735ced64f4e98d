package dev.joist.pipeline.join;

import dev.joist.job.Strategy;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.words.Phrases;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Runs one fusion by its planned strategy: either one join, or several consecutive broadcasts. It
 * stages the output rows, and emits one element, the sum of its tasks' results.
 */
public final class JoinTables extends PTransform<JoinInputs, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  private final RunContext run;
  private final List<JoinSpec> joins;

  public JoinTables(RunContext run, List<JoinSpec> joins) {
    this.run = run;
    this.joins = List.copyOf(joins);
  }

  @Override
  public PCollection<TaskResult> expand(JoinInputs inputs) {
    JoinSpec first = joins.get(0);
    if (first.distribution() instanceof JoinDistribution.Search) {
      return inputs.apply("By likeness", new LikeJoin(run, first));
    }
    if (first.distribution() instanceof JoinDistribution.ByValue) {
      return inputs.apply("By ranges of values", new ValueRangeJoin(run, first));
    }
    Strategy strategy = first.distribution().strategy();
    return inputs.apply(
        "By " + Phrases.word(strategy),
        strategy == Strategy.BROADCAST
            ? new BroadcastJoin(run, joins)
            : strategy == Strategy.SHUFFLE
                ? new ShuffleJoin(run, first)
                : new CogroupJoin(run, first));
  }
}
