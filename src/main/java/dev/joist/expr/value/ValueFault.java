package dev.joist.expr.value;

import dev.joist.words.Phrases;
import org.jspecify.annotations.Nullable;

/** A value that an operation cannot take. The evaluator adds where it came from. */
public final class ValueFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private static final String BY_ZERO = "division by zero";

  private final @Nullable String value;
  private final String advice;

  /**
   * Creates it without a stack trace, which would be too slow when every row is bad.
   *
   * @param value the text at fault, which the problem then follows as its verb; or null
   * @param advice what follows "Use" in the way out; or empty
   */
  public ValueFault(@Nullable String value, String problem, String advice) {
    super(problem, null, false, false);
    this.value = value;
    this.advice = advice;
  }

  /** Returns what is wrong, given the column that the value came from, if it is known. */
  public String reason(@Nullable String column) {
    String place = column == null ? "" : " column " + Phrases.quoted(column);
    return value == null
        ? getMessage() + (place.isEmpty() ? "" : " at" + place)
        : Phrases.quoted(value) + (place.isEmpty() ? "" : " in" + place) + " " + getMessage();
  }

  public static ValueFault divisionByZero() {
    return new ValueFault(null, BY_ZERO, "nullif(DIVISOR, 0) for a null instead");
  }

  /** Returns whether only an operation's second argument can be at fault. */
  public boolean concernsDivisor() {
    return BY_ZERO.equals(getMessage());
  }

  public @Nullable String value() {
    return value;
  }

  public String advice() {
    return advice;
  }
}
