package dev.joist.format.parquet.read;

import dev.joist.kernel.row.ColumnVector;
import java.io.IOException;

/** Decodes the values of one page. */
interface ValueDecoder {
  /** Resets a vector, and puts the next values into the rows whose bits are set in {@code rows}. */
  void read(long rows, ColumnVector into) throws IOException;
}
