package dev.joist.pipeline.join;

import static dev.joist.pipeline.shuffle.ShuffleElement.LEFT;
import static dev.joist.pipeline.shuffle.ShuffleElement.RIGHT;

import dev.joist.job.Side;
import dev.joist.kernel.join.KeyProfiler;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchWriter;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.physical.JoinPlan;
import dev.joist.physical.JoinSpec;
import dev.joist.physical.ScanOutput;
import dev.joist.pipeline.shuffle.BlockGroup;
import dev.joist.pipeline.shuffle.BlockWriter;
import dev.joist.pipeline.shuffle.KeyIntoBlocks;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SumResults;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import dev.joist.resources.Partitioning;
import java.io.IOException;
import java.util.Map;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Finds out what a join would do by shuffling its keys alone, in the two rounds of {@link
 * KeyProfiler}. It gives one element: the sum of its tasks' results.
 */
public final class ProfileKeys extends PTransform<JoinInputs, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  private final RunContext run;
  private final JoinSpec spec;
  private final JoinPlan.Profiling profiling;

  public ProfileKeys(RunContext run, JoinSpec spec, JoinPlan.Profiling profiling) {
    this.run = run;
    this.spec = spec;
    this.profiling = profiling;
  }

  @Override
  public PCollection<TaskResult> expand(JoinInputs inputs) {
    PCollection<KV<Integer, ShuffleElement>> right =
        inputs.right().apply("Key right rows and variants", keyBy(Side.RIGHT));
    PCollection<KV<Integer, ShuffleElement>> unmatched =
        KeyedPCollectionTuple.of(LEFT, inputs.left().apply("Key left rows", keyBy(Side.LEFT)))
            .and(RIGHT, right)
            .apply("Group by key", CoGroupByKey.create())
            .apply("Count keys", ParDo.of(new CountFn(run, spec)))
            .setCoder(ShuffleElement.GROUPED_CODER);
    return KeyedPCollectionTuple.of(LEFT, unmatched)
        .and(RIGHT, right)
        .apply("Group by variant", CoGroupByKey.create())
        .apply("Find what would match", ParDo.of(new GainFn(run, spec, profiling)))
        .setCoder(TaskResult.CODER)
        .apply("Sum results", new SumResults());
  }

  private KeyIntoBlocks keyBy(Side side) {
    return new KeyIntoBlocks(
        side,
        new ScanOutput(KeyProfiler.layout(spec.profiledCondition(), side)),
        spec.keyPartitioning());
  }

  private static KeyProfiler profiler(RunContext run, JoinSpec spec, TaskResult result) {
    return new KeyProfiler(
        spec.profiledCondition(),
        result.counters().profile(spec.number()),
        run.workers().maxBuildBytes());
  }

  private static final class CountFn
      extends DoFn<KV<Integer, CoGbkResult>, KV<Integer, ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    private final RunContext run;
    private final JoinSpec spec;

    CountFn(RunContext run, JoinSpec spec) {
      this.run = run;
      this.spec = spec;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      int number = context.element().getKey();
      CoGbkResult grouped = context.element().getValue();
      TaskResult result = new TaskResult();
      if (number == ShuffleElement.RESULTS_GROUP) {
        // The right's results come round again with its blocks, and are added then.
        ShuffleElement.addResults(grouped.getAll(LEFT), result);
        context.output(KV.of(number, new ShuffleElement.Done(result)));
        return;
      }
      Partitioning partitioning = spec.keyPartitioning();
      RowLayout variants = KeyProfiler.layout(spec.profiledCondition(), Side.RIGHT);
      long expectedBytes = partitioning.leftBytes() / partitioning.groups();
      try (BlockGroup group = new BlockGroup(run, grouped);
          BlockWriter blocks =
              new BlockWriter(run, partitioning, variants.newRow()::read, number, expectedBytes)) {
        KeyProfiler profiler = profiler(run, spec, result);
        RowBatch batch = variants.newBatch();
        MatchConsumer counter =
            new MatchWriter(
                spec.templates().withoutSums(),
                result.counters().join(spec.number()),
                Map.of(),
                Long.MAX_VALUE);
        RowBatch.Sink keyed = blocks.byKey(variants.key());
        RowBuffer unmatched = new RowBuffer(rows -> batch.readAll(rows, keyed));
        group.forEachPartition(
            result, (left, right) -> profiler.count(left, right, counter, unmatched));
        unmatched.flush();
        long again = group.bytes(Side.RIGHT);
        run.meter().expect(Progress.Phase.JOINING, again + blocks.finish(context::output));
        context.output(new ShuffleElement.Done(result).grouped());
      }
    }
  }

  private static final class GainFn extends DoFn<KV<Integer, CoGbkResult>, TaskResult> {
    private static final long serialVersionUID = 1L;

    private final RunContext run;
    private final JoinSpec spec;
    private final JoinPlan.Profiling profiling;

    GainFn(RunContext run, JoinSpec spec, JoinPlan.Profiling profiling) {
      this.run = run;
      this.spec = spec;
      this.profiling = profiling;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      CoGbkResult grouped = context.element().getValue();
      if (context.element().getKey() == ShuffleElement.RESULTS_GROUP) {
        TaskResult all = ShuffleElement.sumResults(grouped);
        context.output(
            profiling == JoinPlan.Profiling.INSTEAD_OF_JOIN
                ? all
                : new TaskResult().addSecondPass(all));
        return;
      }
      TaskResult result = new TaskResult();
      try (BlockGroup group = new BlockGroup(run, grouped)) {
        group.forEachPartition(result, profiler(run, spec, result)::findGains);
      }
      context.output(result);
    }
  }
}
