package dev.joist.table;

import dev.joist.kernel.row.RowBuffer;
import java.io.Closeable;
import java.io.IOException;

/**
 * Reads one split into columns, and knows nothing of filters, keys or outputs. Each format owns its
 * loop over rows. For one thread.
 */
public interface BatchReader extends Closeable {
  /** The reader of a split in which no row begins. */
  BatchReader EMPTY =
      new BatchReader() {
        @Override
        public boolean read(ColumnBatch.Sink out) {
          return false;
        }

        @Override
        public void close() {}
      };

  /**
   * Passes on the columns of the next rows: those of about {@link RowBuffer#BATCH_BYTES} of data,
   * which may be none.
   *
   * @return whether more may follow
   * @throws DataFaultException at data that ends the run
   */
  boolean read(ColumnBatch.Sink out) throws IOException;
}
