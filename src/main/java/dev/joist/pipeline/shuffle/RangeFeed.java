package dev.joist.pipeline.shuffle;

import dev.joist.job.Side;
import dev.joist.kernel.cut.RangePartitioner;
import dev.joist.kernel.cut.ValueRanges;
import dev.joist.kernel.cut.ValueSample;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.physical.JoinSpec;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * Sends rows to the partitions of their ranges of values, and not of their keys.
 *
 * @param samples those of both sides, from {@link SampleValues}
 */
public record RangeFeed(JoinSpec join, Side side, PCollectionView<Iterable<ValueSample>> samples)
    implements BlockFeed {
  @Override
  public List<PCollectionView<?>> views() {
    return List.of(samples);
  }

  @Override
  public BlockWriter.RowWalk rowsOfBlocks(RowLayout read) {
    return new RowWithId()::read;
  }

  @Override
  public OfTask open(Task task) throws IOException {
    BlockWriter blocks = task.blocks();
    RangePartitioner partitioner =
        new RangePartitioner(
            new ValueRanges(task.context().sideInput(samples), blocks.partitions().count()),
            blocks.partitions(),
            task.reader().layout().comparedCell(),
            task.context().element().number());
    RowBatch.Sink intoRanges =
        batch -> {
          partitioner.add(batch);
          blocks.afterRows();
        };
    return BlockFeed.plain(join.distribution().ordering(), side)
        .open(new Task(task.context(), task.reader(), task.result(), blocks, intoRanges));
  }
}
