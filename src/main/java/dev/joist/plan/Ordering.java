package dev.joist.plan;

import dev.joist.job.Side;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.sort.Positions;
import dev.joist.plan.resources.Partitioning;
import java.io.Serializable;

/**
 * How the rows of a join that is not broadcast are put back in the order of its inputs.
 *
 * @param ranges the partitions of its outputs, by position
 * @param leftRows an estimate
 * @param rightRows likewise
 * @param firstRightPosition where the left's positions end, and the right's begin
 * @param positionsRight whether the right's rows need positions
 */
public record Ordering(
    Partitioning ranges,
    long leftRows,
    long rightRows,
    long firstRightPosition,
    boolean positionsRight)
    implements Serializable {
  /** Returns what gives the rows of a task their positions, and passes them on. */
  public Positions positions(Side side, ScanTask task, RowLayout layout, RowBatch.Sink out) {
    long first = side == Side.LEFT ? 0 : firstRightPosition;
    long unit =
        (side == Side.LEFT ? firstRightPosition : (1L << Positions.BITS) - first)
            / task.range().units();
    return new Positions(
        layout,
        first + unit * task.range().from(),
        first + unit * task.range().to(),
        (long) (task.share() * (side == Side.LEFT ? leftRows : rightRows)),
        out);
  }
}
