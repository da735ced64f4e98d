package dev.joist.expr.eval;

import dev.joist.kernel.row.BadValueException;
import java.util.function.Supplier;

/**
 * Why an expression has no value for a row.
 *
 * @param explanation words it, which is too slow to do for every bad row
 * @param input the number of the input that the value at fault came from, or {@link #UNKNOWN}
 */
public record RowFault(Supplier<BadValueException> explanation, int input) {
  public static final int UNKNOWN = -1;

  public BadValueException error() {
    return explanation.get();
  }
}
