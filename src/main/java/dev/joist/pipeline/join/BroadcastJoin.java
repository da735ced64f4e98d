package dev.joist.pipeline.join;

import dev.joist.job.Side;
import dev.joist.kernel.join.BuildSide;
import dev.joist.kernel.join.JoinMatcher;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinSpec;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.read.TableScan;
import dev.joist.pipeline.read.TaskReader;
import dev.joist.pipeline.shuffle.BlockFeed;
import dev.joist.pipeline.shuffle.CombiningFeed;
import dev.joist.pipeline.shuffle.KeyIntoBlocks;
import dev.joist.pipeline.task.LazySerialized;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SumResults;
import dev.joist.pipeline.task.TaskOutput;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import dev.joist.resources.Partitioning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Joins a large probe side with one or more small build sides, whose blocks are broadcast as side
 * inputs. A single Beam step reads, probes and writes, because the direct runner does not fuse
 * steps. The match counts of all bundles are then merged, and a last step completes the build rows.
 */
final class BroadcastJoin extends PTransform<JoinInputs, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  private final RunContext run;
  private final List<JoinSpec> joins;

  BroadcastJoin(RunContext run, List<JoinSpec> joins) {
    this.run = run;
    this.joins = joins;
  }

  @Override
  public PCollection<TaskResult> expand(JoinInputs inputs) {
    List<BroadcastTables.Table> all = new ArrayList<>();
    for (JoinSpec join : joins) {
      all.add(broadcast(join, inputs, all.size()));
    }
    BroadcastTables tables = new BroadcastTables(run, all);
    Side large = all.get(0).broadcast().side().other();
    TableScan probe = inputs.side(large);
    TaskReader reader = probe.reader(joins.get(0).scanOutput(large), Progress.Phase.JOINING);
    return probe
        .read(
            "Expand matches", ParDo.of(new ProbeFn(tables, reader)).withSideInputs(tables.views()))
        .setCoder(TaskResult.CODER)
        .apply("Sum results", new SumResults())
        .apply(
            "Complete build rows",
            ParDo.of(new CompleteBuildRowsFn(tables)).withSideInputs(tables.views()))
        .setCoder(TaskResult.CODER);
  }

  private BroadcastTables.Table broadcast(JoinSpec join, JoinInputs inputs, int place) {
    JoinDistribution.Broadcast broadcast = (JoinDistribution.Broadcast) join.distribution();
    Side side = broadcast.side();
    String suffix = joins.size() == 1 ? "" : " of join " + (join.number() + 1);
    // A runner holds broadcast blocks in the heap before any table is built, so blocks beyond this
    // size go to scratch files.
    long bytes = Math.min(broadcast.blockBytes(), run.workers().taskMemoryBytes() / 6);
    Partitioning onePartition = new Partitioning(1, 1, bytes, bytes, 0);
    return new BroadcastTables.Table(
        join,
        (side == Side.LEFT ? inputs.left() : inputs.rights().get(place))
            .apply(
                "Key build rows" + suffix,
                new KeyIntoBlocks(
                    side,
                    join.scanOutput(side),
                    onePartition,
                    join.combining() != null ? new CombiningFeed(join) : new BlockFeed.Direct()))
            .apply("Broadcast blocks" + suffix, View.asIterable()));
  }

  /**
   * Probes the tables. Match counts take memory for every build key, so they are kept across the
   * tasks of a bundle and emitted once.
   */
  private static final class ProbeFn extends DoFn<ScanTask, TaskResult> {
    private static final long serialVersionUID = 1L;

    private final LazySerialized<BroadcastTables> lazyTables;
    private final LazySerialized<TaskReader> lazyReader;
    private transient @Nullable List<JoinMatcher> matchers;

    ProbeFn(BroadcastTables tables, TaskReader reader) {
      lazyTables = new LazySerialized<>(BroadcastTables.class, tables);
      lazyReader = new LazySerialized<>(TaskReader.class, reader);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      TaskReader reader = lazyReader.get();
      BroadcastTables tables = lazyTables.get();
      TaskResult result = new TaskResult();
      boolean doomed = reader.run().faults().any();
      if (matchers == null && !doomed) {
        List<BuildSide> sides = tables.buildSides(context, result);
        matchers = sides == null ? null : BroadcastTables.newMatchers(sides);
      }
      result.probes().countTask();
      TaskOutput.OutputOrder place = new TaskOutput.OutputOrder.InTurn(context.element().number());
      try (FusedJoins joins = new FusedJoins(tables, matchers, place, result)) {
        if (doomed) {
          // Nothing will be published, but this task may still hold the first bad row.
          reader.read(context, result, unused -> {});
          result.skipWork();
        } else if (matchers != null) {
          reader.read(context, result, joins);
          joins.finish();
        }
      }
      context.output(result);
    }

    /** Flink also calls this after a failure, which is safe only because it publishes nothing. */
    @FinishBundle
    public void finish(FinishBundleContext context) throws IOException {
      if (matchers != null) {
        TaskResult counts = lazyTables.get().storeCounts(matchers);
        matchers = null;
        context.output(counts, BoundedWindow.TIMESTAMP_MIN_VALUE, GlobalWindow.INSTANCE);
      }
    }
  }
}
