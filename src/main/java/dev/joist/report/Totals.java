package dev.joist.report;

import java.math.BigDecimal;

/**
 * The exact totals of one column of one side, both at the column's largest scale.
 *
 * @param matched that of the rows that have a match, each counted once
 * @param unmatched that of the others
 */
public record Totals(BigDecimal matched, BigDecimal unmatched) {
  /** Returns the column's total. */
  public BigDecimal all() {
    return matched.add(unmatched);
  }
}
