package dev.joist.table;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;

/**
 * Rows that the same run reads back, such as the result of one join of a chain. The first cell has
 * the values of the reader's key.
 */
public interface IntermediateSink extends RecordSink, StoredSink {

  /** Turns records into rows at once, with nothing stored. */
  interface Decoder {
    void decode(Bytes records) throws IOException;

    /** Takes records that were never written, as a batch that has their cells and no keys. */
    void decode(RowBatch records) throws IOException;
  }

  Decoder newDecoder(RowLayout layout, RowBatch.Sink out);
}
