package dev.joist.table;

import dev.joist.kernel.row.RowBatch;
import java.io.Closeable;
import java.io.IOException;

/** Reads rows that are ready to be joined. For one thread. */
public interface RowReader extends Closeable {
  /**
   * Passes on the next rows, which may be none.
   *
   * @return whether more may follow
   * @throws DataFaultException at data that ends the run
   */
  boolean read(RowBatch.Sink out) throws IOException;
}
