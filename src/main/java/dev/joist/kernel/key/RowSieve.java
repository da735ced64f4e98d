package dev.joist.kernel.key;

import dev.joist.kernel.row.RowBatch;

/** Takes rows out of a scan before their cells are encoded. For one thread. */
public interface RowSieve {
  /** Returns what it must see of each row. No row with a missing key is dropped from that. */
  RowLayout layout();

  /** Returns the rows that it takes. They go no further. */
  long take(RowBatch rows);
}
