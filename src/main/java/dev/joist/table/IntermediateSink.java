package dev.joist.table;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.storage.Location;
import java.io.IOException;
import java.util.List;

/**
 * Rows that the same run reads back, such as the result of one join of a chain. The first cell has
 * the values of the reader's key.
 */
public interface IntermediateSink extends RecordSink {

  /** Cuts a fragment, in the folder that it was written to, into splits of about this size. */
  List<StoredSplit> splits(Location folder, Fragment fragment, long targetBytes) throws IOException;

  /** Turns records into rows at once, with nothing stored. */
  interface Decoder {
    void decode(Bytes records) throws IOException;

    /** Takes records that were never written, as a batch that has their cells and no keys. */
    void decode(RowBatch records) throws IOException;
  }

  Decoder newDecoder(RowLayout layout, RowBatch.Sink out);
}
