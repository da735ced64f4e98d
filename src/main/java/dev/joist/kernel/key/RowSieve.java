package dev.joist.kernel.key;

import dev.joist.kernel.row.LineRange;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.VerbatimText;
import java.util.List;

/** Takes rows out of a scan before their cells are encoded. For one thread. */
public interface RowSieve {
  /** Returns what it must see of each row. No row with a missing key is dropped from that. */
  RowLayout layout();

  /** Returns the rows that it takes. They go no further. */
  long take(RowBatch rows);

  /** Begins the task's next split. Returns the rows of it that it takes unseen, in their order. */
  default List<LineRange> beginSplit() {
    return List.of();
  }

  /** Shows it the rows of the last {@link #take} again, if a later scan could leave them unread. */
  default void locate(RowBatch rows, VerbatimText text) {}
}
