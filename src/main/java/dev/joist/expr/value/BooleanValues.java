package dev.joist.expr.value;

/** Truth values. */
public final class BooleanValues extends ValueVector {
  private long bits;

  public boolean get(int row) {
    return (bits >>> row & 1) != 0;
  }

  public void set(int row, boolean value) {
    setAll(1L << row, value ? -1L : 0);
  }

  /** Makes a set of rows false, but for those that are true. */
  public void setAll(long rows, long trueRows) {
    bits = (bits & ~rows) | (trueRows & rows);
  }

  /** Returns the rows that have a value, and are not null. */
  public long rowsThatAre(boolean value) {
    return (value ? bits : ~bits) & ~nulls();
  }

  @Override
  public void copy(int row, ValueVector from, int fromRow) {
    set(row, ((BooleanValues) from).get(fromRow));
  }
}
