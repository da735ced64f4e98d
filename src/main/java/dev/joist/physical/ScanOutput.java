package dev.joist.physical;

import dev.joist.job.Side;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a side makes of its rows.
 *
 * @param layout how they are encoded
 * @param keys where their keys are written aside, if they are
 * @param ids which ids they are given as they are read, if any
 */
public record ScanOutput(RowLayout layout, @Nullable KeyRecording keys, @Nullable Ids ids)
    implements Serializable {
  /** The ids of one side. */
  public record Ids(Ordering ordering, Side side) implements Serializable {}

  /** Rows that are only encoded. */
  public ScanOutput(RowLayout layout) {
    this(layout, null, null);
  }

  /** Returns what takes the rows of a task, and passes them on with any ids. */
  public RowBatch.Sink withIds(ScanTask task, RowBatch.Sink out) {
    return ids == null ? out : ids.ordering().rowIds(ids.side(), task, layout, out);
  }
}
