package dev.joist.physical;

import dev.joist.job.Side;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.sort.RowIds;
import dev.joist.resources.Partitioning;
import java.io.Serializable;

/**
 * How the rows of a join that is not broadcast are put back in the order of its inputs.
 *
 * @param ranges the partitions of its outputs, by id
 * @param leftRows an estimate
 * @param rightRows likewise
 * @param firstRightId where the left's ids end, and the right's begin
 * @param rightHasIds whether the right's rows need ids
 */
public record Ordering(
    Partitioning ranges, long leftRows, long rightRows, long firstRightId, boolean rightHasIds)
    implements Serializable {
  /** Returns what gives the rows of a task their ids, and passes them on. */
  public RowIds rowIds(Side side, ScanTask task, RowLayout layout, RowBatch.Sink out) {
    long first = side == Side.LEFT ? 0 : firstRightId;
    long unit =
        (side == Side.LEFT ? firstRightId : (1L << RowIds.BITS) - first) / task.range().units();
    return new RowIds(
        layout,
        first + unit * task.range().from(),
        first + unit * task.range().to(),
        (long) (task.share() * (side == Side.LEFT ? leftRows : rightRows)),
        out);
  }
}
