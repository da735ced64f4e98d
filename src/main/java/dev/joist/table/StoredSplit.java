package dev.joist.table;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.stats.LateFaults;
import java.io.IOException;
import java.io.Serializable;

/**
 * Rows that an earlier step of this run stored, and that one task can read. Their cells are encoded
 * already.
 */
public interface StoredSplit extends Serializable {
  long dataBytes();

  /** Opens it. A row whose value proves bad only now is noted, and left out. */
  RowReader open(RowLayout layout, LateFaults faults);

  /** Passes on its rows as they were stored, many at a time. */
  void forEachFrame(Bytes.Sink out) throws IOException;
}
