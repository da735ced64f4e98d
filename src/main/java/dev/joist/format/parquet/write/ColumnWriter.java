package dev.joist.format.parquet.write;

import dev.joist.kernel.row.ColumnVector;

/** Takes the values of one top-level column. */
interface ColumnWriter {
  /** Stands for a null among spans. */
  long NULL = -1;

  /** Adds the values whose {@link Span}s stand between two indexes. It may change those. */
  void add(byte[] bytes, long[] spans, int from, int to);

  /**
   * Adds a set of a vector's rows.
   *
   * @param spans room for a batch, which it may use
   */
  default void add(ColumnVector column, long rows, long[] spans) {
    int count = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      spans[count++] = column.isNull(row) ? NULL : column.span(row);
    }
    add(column.bytes(), spans, 0, count);
  }
}
