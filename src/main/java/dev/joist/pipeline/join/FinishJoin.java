package dev.joist.pipeline.join;

import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SumResults;
import dev.joist.pipeline.task.TaskResult;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * The steps that follow the expansion of a join's groups: restoring the order or joining hot
 * partitions, if planned. Outputs the sum of all task results.
 */
final class FinishJoin
    extends PTransform<PCollection<KV<Integer, ShuffleElement>>, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  private final RunContext run;
  private final JoinSpec spec;

  FinishJoin(RunContext run, JoinSpec spec) {
    this.run = run;
    this.spec = spec;
  }

  @Override
  public PCollection<TaskResult> expand(PCollection<KV<Integer, ShuffleElement>> emitted) {

    if (spec.distribution().ordering() != null) {
      return emitted.apply("Restore order", new RestoreOrder(run, spec));
    }
    return spec.distribution() instanceof JoinDistribution.Shuffle shuffle
            && shuffle.sharesHotPartitions()
        ? emitted.apply("Join hot partitions", new JoinShares(run, spec))
        : emitted
            .apply("Take results", ParDo.of(new TakeResultFn()))
            .setCoder(TaskResult.CODER)
            .apply("Sum results", new SumResults());
  }

  private static final class TakeResultFn extends DoFn<KV<Integer, ShuffleElement>, TaskResult> {
    private static final long serialVersionUID = 1L;

    @ProcessElement
    public void process(ProcessContext context) {
      context.output(((ShuffleElement.Done) context.element().getValue()).result());
    }
  }
}
