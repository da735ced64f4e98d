package dev.joist.table;

import dev.joist.kernel.key.KeyRule;
import java.io.Serializable;
import java.util.List;

/**
 * What a job's options say of the values in a column. If it adds them up or takes distances between
 * them, they are amounts or times, however they are spelled.
 *
 * @param kind what they can be
 * @param conventions how the values of each {@link dev.joist.kernel.row.Fields#origin} are spelled
 */
public record Measure(Kind kind, List<KeyRule.Conventions> conventions) implements Serializable {
  /** What the options let a value be, from the most certain on. */
  public enum Kind {
    AMOUNT,
    TIME_OR_AMOUNT,
    /** Any text of an input with a decimal comma, where 1.250 may be a thousand and more. */
    TEXT_WITH_DECIMAL_COMMA
  }
}
