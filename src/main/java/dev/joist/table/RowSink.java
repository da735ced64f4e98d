package dev.joist.table;

import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.storage.Location;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The workers' end of an output: how tasks store its rows. */
public interface RowSink extends Serializable {

  /** Begins a fragment. Any file that it needs has a new name, in this folder. */
  FragmentWriter open(Location folder);

  /**
   * Returns where a join puts its rows, given the buffer that feeds a fragment. A sink that changes
   * rows has a buffer of its own.
   */
  default Intake intake(RowBuffer fragment, JoinStats stats) {
    return new Intake(fragment, null);
  }

  /**
   * Where a join puts its rows.
   *
   * @param batches takes the cells of whole batches where they lie, if the sink can
   */
  record Intake(RowBuffer rows, RowBatch.@Nullable Sink batches) {}
}
