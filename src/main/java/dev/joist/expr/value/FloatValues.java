package dev.joist.expr.value;

/** Floats of 64 bits. */
public final class FloatValues extends ValueVector {
  private final double[] values = new double[ROWS];

  public double get(int row) {
    return values[row];
  }

  public void set(int row, double value) {
    values[row] = value;
  }

  /** Compares as SQL does: the two zeros are equal, and NaN equals itself and exceeds all else. */
  public int compare(int row, FloatValues other) {
    return Double.compare(values[row] + 0.0, other.values[row] + 0.0);
  }

  @Override
  public void copy(int row, ValueVector from, int fromRow) {
    set(row, ((FloatValues) from).get(fromRow));
  }
}
