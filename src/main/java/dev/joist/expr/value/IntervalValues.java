package dev.joist.expr.value;

/** Lengths of time. */
public final class IntervalValues extends ValueVector {
  private final SqlInterval[] values = new SqlInterval[ROWS];

  public SqlInterval get(int row) {
    return values[row];
  }

  public void set(int row, SqlInterval value) {
    values[row] = value;
  }

  @Override
  public void copy(int row, ValueVector from, int fromRow) {
    set(row, ((IntervalValues) from).get(fromRow));
  }
}
