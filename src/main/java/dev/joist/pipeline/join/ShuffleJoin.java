package dev.joist.pipeline.join;

import static dev.joist.pipeline.shuffle.ShuffleElement.LEFT;
import static dev.joist.pipeline.shuffle.ShuffleElement.RIGHT;
import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.filter.BloomFilter;
import dev.joist.physical.Fingerprinting;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.shuffle.BlockFeed;
import dev.joist.pipeline.shuffle.BlockGroup;
import dev.joist.pipeline.shuffle.BloomFilterFeed;
import dev.joist.pipeline.shuffle.BuildBloomFilter;
import dev.joist.pipeline.shuffle.CombiningFeed;
import dev.joist.pipeline.shuffle.FingerprintFeed;
import dev.joist.pipeline.shuffle.HashingFeed;
import dev.joist.pipeline.shuffle.KeyIntoBlocks;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.ShuffleLoad;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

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
    Map<Side, PCollection<KV<Integer, ShuffleElement>>> blocks = keyBothSides(inputs);
    return KeyedPCollectionTuple.of(LEFT, requireNonNull(blocks.get(Side.LEFT)))
        .and(RIGHT, requireNonNull(blocks.get(Side.RIGHT)))
        .apply("Group by key", CoGroupByKey.create())
        .apply("Expand matches", ParDo.of(new ExpandFn(run, spec)))
        .setCoder(ShuffleElement.GROUPED_CODER)
        .apply("Finish", new FinishJoin(run, spec));
  }

  private Map<Side, PCollection<KV<Integer, ShuffleElement>>> keyBothSides(JoinInputs inputs) {
    Fingerprinting fingerprinting = spec.fingerprinting();
    if (fingerprinting != null) {
      Side recorded = fingerprinting.recorded();
      Side other = recorded.other();
      PCollection<KV<Integer, ShuffleElement>> compared =
          key(
              inputs,
              other,
              FingerprintFeed.afterRecording(spec, inputs.side(recorded), unfiltered(other)));
      return Map.of(
          other,
          compared,
          recorded,
          key(
              inputs,
              recorded,
              FingerprintFeed.afterComparing(spec, compared, unfiltered(recorded))));
    }
    Side large = spec.shuffle().filteredSide();
    if (large == null) {
      return Map.of(
          Side.LEFT, key(inputs, Side.LEFT, unfiltered(Side.LEFT)),
          Side.RIGHT, key(inputs, Side.RIGHT, unfiltered(Side.RIGHT)));
    }
    PCollection<KV<Integer, ShuffleElement>> small = key(inputs, large.other(), new HashingFeed());
    BlockFeed filtering =
        new BloomFilterFeed(spec, large, small.apply("Filter keys", new BuildBloomFilter(run)));
    return Map.of(large.other(), small, large, key(inputs, large, filtering));
  }

  private BlockFeed unfiltered(Side side) {
    if (side == Side.RIGHT && spec.combining() != null) {
      return new CombiningFeed(spec);
    }
    return BlockFeed.plain(spec.distribution().ordering(), side);
  }

  private PCollection<KV<Integer, ShuffleElement>> key(
      JoinInputs inputs, Side side, BlockFeed feed) {
    return inputs
        .side(side)
        .apply(
            "Key " + Phrases.word(side) + " rows",
            new KeyIntoBlocks(spec, side, spec.shuffle().partitioning(), feed));
  }

  /**
   * Writes a group's rows to a file from inside the call, as Spark queues all that a call emits.
   */
  private static final class ExpandFn
      extends JoinFn<KV<Integer, CoGbkResult>, KV<Integer, ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    ExpandFn(RunContext run, JoinSpec spec) {
      super(run, spec);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      int number = context.element().getKey();
      CoGbkResult grouped = context.element().getValue();
      JoinSpec spec = spec();
      if (number == ShuffleElement.RESULTS_GROUP) {
        ExpandOutput.passOnResults(spec, grouped, context::output);
        return;
      }
      RunContext run = run();
      run.environment().releaseFingerprints();
      run.environment().shared().release(spec.number(), BloomFilter.class);
      TaskResult result = new TaskResult();
      try (BlockGroup group = new BlockGroup(run, grouped);
          HotPartitions hot = new HotPartitions(run, spec, number, group);
          ExpandOutput output =
              new ExpandOutput(run, spec, number, spec.shuffle().partitioning().groups(), result);
          PooledJoiner joiner =
              new PooledJoiner(run, spec.shuffledCondition(), output.consumer())) {

        group.forEachPartition(
            result,
            (left, right) -> {
              if (!hot.take(left, right)) {
                joiner.join(left, right);
              }
            });
        result.counters().addLoad(spec.number(), ShuffleLoad.ofTask(joiner.rows()));
        List<ShuffleElement.Share> shares = hot.finish();
        group.discard();
        int key = number;
        for (ShuffleElement.Share share : shares) {
          context.output(KV.of(key++, share));
        }
        output.finish(context::output);
      }
    }
  }
}
