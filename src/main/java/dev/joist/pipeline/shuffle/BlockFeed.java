package dev.joist.pipeline.shuffle;

import dev.joist.job.Side;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.RowSieve;
import dev.joist.kernel.row.RowBatch;
import dev.joist.physical.Ordering;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.read.TaskReader;
import dev.joist.pipeline.task.TaskResult;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** What is done with a task's rows on their way into its blocks. */
public interface BlockFeed extends Serializable {

  /**
   * A task that reads rows, and what it makes of them.
   *
   * @param intoBlocks adds rows to the blocks
   */
  record Task(
      DoFn<ScanTask, ?>.ProcessContext context,
      TaskReader reader,
      TaskResult result,
      BlockWriter blocks,
      RowBatch.Sink intoBlocks) {}

  /** Takes the rows of one task. */
  interface OfTask extends Closeable {
    RowBatch.Sink rows();

    /** Returns what takes rows out before they are encoded, if anything does. */
    default @Nullable RowSieve sieve() {
      return null;
    }

    /** Called after the last row, and before the task's result is emitted. */
    default void finish(Consumer<ShuffleElement> withResults) throws IOException {}

    @Override
    default void close() throws IOException {}
  }

  /** Returns the side inputs that it reads. */
  default List<PCollectionView<?>> views() {
    return List.of();
  }

  /** Returns what finds the ends of rows in the blocks, given their layout as they are read. */
  default BlockWriter.RowWalk rowsOfBlocks(RowLayout read) {
    return read.newRow()::read;
  }

  /** Returns the feed of a side whose rows are only given ids, if their order needs those. */
  static BlockFeed plain(@Nullable Ordering ordering, Side side) {
    return ordering != null && (side == Side.LEFT || ordering.rightHasIds())
        ? new AssigningIds(ordering, side)
        : new Direct();
  }

  /**
   * Returns the share of the rows that is likely to reach the blocks, which their buffers begin
   * with room for.
   */
  default double expectedShare() {
    return 1;
  }

  OfTask open(Task task) throws IOException;

  /** Passes the rows on as they are. */
  record Direct() implements BlockFeed {
    @Override
    public OfTask open(Task task) {
      RowBatch.Sink rows = task.intoBlocks();
      return () -> rows;
    }
  }

  /** Gives each row its id. */
  record AssigningIds(Ordering ordering, Side side) implements BlockFeed {
    @Override
    public BlockWriter.RowWalk rowsOfBlocks(RowLayout read) {
      return read.withRowId().newRow()::read;
    }

    @Override
    public OfTask open(Task task) {

      RowBatch.Sink rows =
          ordering.rowIds(
              side,
              task.context().element(),
              task.reader().layout().withRowId(),
              task.intoBlocks());
      return () -> rows;
    }
  }
}
