package dev.joist.format.parquet.read;

import dev.joist.kernel.row.ColumnVector;
import java.io.IOException;

/** Reads one column of a row group, a batch of rows at a time. */
interface ColumnReader {
  /** A batch is cut short if its values would take more bytes than this. */
  int MAX_BATCH_BYTES = 1 << 20;

  /**
   * Returns how many rows the next batch can have, from 1 to {@code rows}. The column must have at
   * least {@code rows} left.
   */
  int prepare(int rows) throws IOException;

  /**
   * Reads at most as many rows as {@link #prepare} returned. The values are valid until the next
   * call of either method.
   */
  void read(int rows, ColumnVector into) throws IOException;

  boolean isDrained();
}
