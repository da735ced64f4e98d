package dev.joist.table;

import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.storage.Location;
import java.io.Serializable;

/** The workers' end of an output: how tasks store its rows. */
public interface RowSink extends Serializable {

  /** Begins a fragment. Any file that it needs has a new name, in this folder. */
  FragmentWriter open(Location folder);

  /**
   * Returns where a join puts its rows, given the buffer that feeds a fragment. A sink that changes
   * rows has a buffer of its own.
   */
  default RowBuffer intake(RowBuffer fragment, JoinStats stats) {
    return fragment;
  }
}
