package dev.joist.pipeline.join;

import static dev.joist.pipeline.shuffle.ShuffleElement.LEFT;
import static dev.joist.pipeline.shuffle.ShuffleElement.RIGHT;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.PairJoin;
import dev.joist.kernel.join.PartitionJoin;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.join.WholeKeyJoin;
import dev.joist.kernel.reconcile.NearJoin;
import dev.joist.kernel.sweep.SweepJoin;
import dev.joist.pipeline.shuffle.BlockGroup;
import dev.joist.pipeline.shuffle.KeyIntoBlocks;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.shuffle.SpillFile;
import dev.joist.pipeline.task.LazySerialized;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SumResults;
import dev.joist.pipeline.task.TaskOutput;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.plan.JoinSpec;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Joins two large sides: key each into blocks, group the blocks, and expand each group. */
final class ShuffleJoin extends PTransform<JoinInputs, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  private final RunContext run;
  private final JoinSpec spec;

  ShuffleJoin(RunContext run, JoinSpec spec) {
    this.run = run;
    this.spec = spec;
  }

  @Override
  public PCollection<TaskResult> expand(JoinInputs inputs) {
    return KeyedPCollectionTuple.of(LEFT, inputs.left().apply("Key left rows", keyBy(Side.LEFT)))
        .and(RIGHT, inputs.right().apply("Key right rows", keyBy(Side.RIGHT)))
        .apply("Group by key", CoGroupByKey.create())
        .apply("Expand matches", ParDo.of(new ExpandFn(run, spec)))
        .setCoder(TaskResult.CODER)
        .apply("Sum results", new SumResults());
  }

  private KeyIntoBlocks keyBy(Side side) {

    return new KeyIntoBlocks(side, spec.condition().layout(side), spec.rowPartitioning());
  }

  /**
   * Writes a group's rows to a file from inside the call, as Spark queues all that a call emits.
   */
  private static final class ExpandFn extends DoFn<KV<Integer, CoGbkResult>, TaskResult> {
    private static final long serialVersionUID = 1L;

    private final LazySerialized<RunContext> lazyRun;
    private final LazySerialized<JoinSpec> lazySpec;

    ExpandFn(RunContext run, JoinSpec spec) {
      lazyRun = new LazySerialized<>(RunContext.class, run);
      lazySpec = new LazySerialized<>(JoinSpec.class, spec);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      int number = context.element().getKey();
      CoGbkResult grouped = context.element().getValue();
      if (number == ShuffleElement.RESULTS_GROUP) {
        context.output(ShuffleElement.sumResults(grouped));
        return;
      }
      RunContext run = lazyRun.get();
      JoinSpec spec = lazySpec.get();
      TaskResult result = new TaskResult();
      try (BlockGroup group = new BlockGroup(run, grouped);
          TaskOutput output =
              new TaskOutput(run, spec, new TaskOutput.Place.Free(number), result)) {
        JoinCondition condition = spec.condition();
        long maxBytes = run.workers().maxBuildBytes();
        Supplier<Spill> spills = () -> new SpillFile(run);
        group.forEachPartition(
            result,
            condition.order() == null
                ? new PartitionJoin(
                        condition,
                        output.consumer(),
                        maxBytes,
                        spills,
                        wholeKeys(condition, output.consumer()))
                    ::join
                : new SweepJoin(condition, output.consumer(), maxBytes, spills)::join);
        output.finish();
      }
      context.output(result);
    }

    private static @Nullable WholeKeyJoin wholeKeys(JoinCondition condition, MatchConsumer out) {
      if (!condition.near().isEmpty()) {
        return new NearJoin(condition, out);
      }
      return condition.isPaired() ? new PairJoin(condition, out) : null;
    }
  }
}
