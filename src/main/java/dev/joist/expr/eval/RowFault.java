package dev.joist.expr.eval;

import dev.joist.kernel.row.BadValueException;

/**
 * Why an expression has no value for a row.
 *
 * @param error what to tell the user
 * @param input the number of the input that the value at fault came from, or {@link #UNKNOWN}
 */
public record RowFault(BadValueException error, int input) {
  public static final int UNKNOWN = -1;
}
