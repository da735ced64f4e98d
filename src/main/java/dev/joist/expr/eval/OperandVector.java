package dev.joist.expr.eval;

import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import java.util.Arrays;

/** Where an evaluator finds one column of the batch at hand. */
public final class OperandVector {
  private final int[] origins = new int[RowBatch.MAX_ROWS];
  private ColumnVector values = new ColumnVector(0);

  /**
   * Reads from a vector whose values all have its origin, and are in the bytes of the operand's
   * type.
   */
  public void readFrom(ColumnVector vector) {
    values = vector;
    Arrays.fill(origins, vector.origin());
  }

  public ColumnVector values() {
    return values;
  }

  public int origin(int row) {
    return origins[row];
  }

  int[] origins() {
    return origins;
  }

  /** Gives one row an origin of its own, as the key of a full join needs. */
  public void setOrigin(int row, int origin) {
    origins[row] = origin;
  }
}
