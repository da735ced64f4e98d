package dev.joist.table;

import dev.joist.kernel.key.KeyRule;
import java.io.Serializable;
import java.util.List;

/**
 * Says that a job adds up a column or takes distances in it. Its values are therefore amounts or
 * times, however they are spelled.
 *
 * @param kind what they can be
 * @param conventions how the values of each {@link dev.joist.kernel.row.Fields#origin} are spelled
 */
public record Measure(Kind kind, List<KeyRule.Conventions> conventions) implements Serializable {
  /** What the options let a measured value be. */
  public enum Kind {
    AMOUNT,
    TIME_OR_AMOUNT
  }
}
