package dev.joist.format.parquet.read;

import dev.joist.kernel.row.ColumnVector;
import java.io.IOException;

/** Reads one column of a row group, a batch of rows at a time. */
interface ColumnReader {
  /** Fewer rows make a batch if their values would take more than this. */
  int MAX_BATCH_BYTES = 1 << 20;

  /**
   * Returns how many of so many rows it can read at once: at least one. There must be that many.
   */
  int prepare(int rows) throws IOException;

  /** Reads at most as many rows as were prepared. They are valid until the next call of either. */
  void read(int rows, ColumnVector into) throws IOException;

  boolean isDrained();
}
