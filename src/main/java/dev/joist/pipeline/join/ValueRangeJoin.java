package dev.joist.pipeline.join;

import static dev.joist.pipeline.shuffle.ShuffleElement.LEFT;
import static dev.joist.pipeline.shuffle.ShuffleElement.RIGHT;

import dev.joist.job.Side;
import dev.joist.kernel.cut.RangeJoin;
import dev.joist.kernel.cut.ValueSample;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.sort.TaskMemory;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.shuffle.BlockGroup;
import dev.joist.pipeline.shuffle.EdgeBlocks;
import dev.joist.pipeline.shuffle.KeyIntoBlocks;
import dev.joist.pipeline.shuffle.RangeFeed;
import dev.joist.pipeline.shuffle.SampleValues;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.shuffle.SpillFile;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.ShuffleLoad;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.resources.Partitioning;
import dev.joist.words.Phrases;
import java.io.IOException;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * Joins two large sides that have no key: key each by ranges of its compared value, group the
 * blocks, and expand each group. The few rows at the edges of the ranges are then grouped and
 * expanded together.
 */
final class ValueRangeJoin extends PTransform<JoinInputs, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  private final RunContext run;
  private final JoinSpec spec;

  ValueRangeJoin(RunContext run, JoinSpec spec) {
    this.run = run;
    this.spec = spec;
  }

  private static Partitioning ranges(JoinSpec spec) {
    return ((JoinDistribution.ByValue) spec.distribution()).partitioning();
  }

  @Override
  public PCollection<TaskResult> expand(JoinInputs inputs) {
    PCollectionView<Iterable<ValueSample>> samples =
        PCollectionList.of(sample(inputs, Side.LEFT))
            .and(sample(inputs, Side.RIGHT))
            .apply("Collect samples", Flatten.pCollections())
            .apply("Share samples", View.asIterable());
    PCollection<KV<Integer, ShuffleElement>> expanded =
        KeyedPCollectionTuple.of(LEFT, key(inputs, Side.LEFT, samples))
            .and(RIGHT, key(inputs, Side.RIGHT, samples))
            .apply("Group by range", CoGroupByKey.create())
            .apply("Expand matches", ParDo.of(new ExpandRangesFn(run, spec)))
            .setCoder(ShuffleElement.GROUPED_CODER);
    return KeyedPCollectionTuple.of(LEFT, expanded)
        .apply("Group edges", CoGroupByKey.create())
        .apply("Expand edges", ParDo.of(new ExpandEdgesFn(run, spec)))
        .setCoder(ShuffleElement.GROUPED_CODER)
        .apply("Finish", new FinishJoin(run, spec));
  }

  private PCollection<ValueSample> sample(JoinInputs inputs, Side side) {
    return inputs
        .side(side)
        .apply(
            "Sample " + Phrases.word(side) + " values",
            new SampleValues(spec.condition().layout(side), ranges(spec).partitions()));
  }

  private PCollection<KV<Integer, ShuffleElement>> key(
      JoinInputs inputs, Side side, PCollectionView<Iterable<ValueSample>> samples) {
    return inputs
        .side(side)
        .apply(
            "Key " + Phrases.word(side) + " rows",
            new KeyIntoBlocks(spec, side, ranges(spec), new RangeFeed(spec, side, samples)));
  }

  private static TaskMemory memory(RunContext run) {
    return new TaskMemory(run.workers().maxBuildBytes(), () -> new SpillFile(run));
  }

  private static final class ExpandRangesFn
      extends JoinFn<KV<Integer, CoGbkResult>, KV<Integer, ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    ExpandRangesFn(RunContext run, JoinSpec spec) {
      super(run, spec);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      int number = context.element().getKey();
      RunContext run = run();
      JoinSpec spec = spec();
      if (number == ShuffleElement.RESULTS_GROUP) {
        ExpandOutput.passOnResults(spec, context.element().getValue(), context::output);
        return;
      }
      TaskResult result = new TaskResult();
      JoinCondition condition = spec.shuffledCondition();
      try (BlockGroup group = new BlockGroup(run, context.element().getValue());
          EdgeBlocks edges = new EdgeBlocks(run, number);
          ExpandOutput output = new ExpandOutput(run, spec, number, ranges(spec).groups(), result);
          PooledJoiner joiner = new PooledJoiner(run, condition, output.consumer())) {
        group.forEachPartition(result, new RangeJoin(condition, memory(run), joiner, edges));
        result.counters().addLoad(spec.number(), ShuffleLoad.ofTask(joiner.rows()));
        group.discard();
        edges.finish(context::output);
        output.finish(context::output);
      }
    }
  }

  /** Passes on all but the edges, since Spark caches what two steps read. */
  private static final class ExpandEdgesFn
      extends JoinFn<KV<Integer, CoGbkResult>, KV<Integer, ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    ExpandEdgesFn(RunContext run, JoinSpec spec) {
      super(run, spec);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      int number = context.element().getKey();
      Iterable<ShuffleElement> elements = context.element().getValue().getAll(LEFT);
      if (number != ShuffleElement.EDGES_GROUP) {
        elements.forEach(element -> context.output(KV.of(number, element)));
        return;
      }
      RunContext run = run();
      JoinSpec spec = spec();
      int groups = ranges(spec).groups();
      TaskResult result = new TaskResult();
      try (BlockGroup group = EdgeBlocks.group(run, elements);
          ExpandOutput output = new ExpandOutput(run, spec, groups, groups, result);
          PooledJoiner joiner =
              new PooledJoiner(run, spec.shuffledCondition(), output.consumer())) {
        group.forEachPartition(
            result, (left, right) -> RangeJoin.joinEdges(left, right, memory(run), joiner));
        result.counters().addLoad(spec.number(), ShuffleLoad.ofTask(joiner.rows()));
        group.discard();
        output.finish(context::output);
      }
    }
  }
}
