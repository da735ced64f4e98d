package dev.joist.expr.value;

import dev.joist.kernel.row.RowBatch;

/**
 * The values of one expression for the rows of a batch. A set of rows is a {@code long} with one
 * bit for each.
 */
public abstract sealed class ValueVector
    permits BooleanValues, FloatValues, IntervalValues, NumberValues, TextValues, TimeValues {
  static final int ROWS = RowBatch.MAX_ROWS;

  private long nulls;

  public final long nulls() {
    return nulls;
  }

  public final boolean isNull(int row) {
    return (nulls >>> row & 1) != 0;
  }

  public final void addNulls(long rows) {
    nulls |= rows;
  }

  public final void clearNulls(long rows) {
    nulls &= ~rows;
  }

  /** Gives a row the value, which is not null, of a row in a vector of the same class. */
  public abstract void copy(int row, ValueVector from, int fromRow);
}
