package dev.joist.report;

import java.math.BigDecimal;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;

/**
 * Linked rows that did not match, since their two totals differ. A row that a later pass matched is
 * no longer among them.
 *
 * @param leftKeys up to five keys of its left rows
 * @param rightKeys up to five keys of its right rows
 * @param leftTotal the total of its left rows
 * @param rightTotal the total of its right rows
 */
public record UnbalancedGroup(
    List<Key> leftKeys, List<Key> rightKeys, BigDecimal leftTotal, BigDecimal rightTotal) {
  @Internal
  public UnbalancedGroup {
    leftKeys = List.copyOf(leftKeys);
    rightKeys = List.copyOf(rightKeys);
  }

  /** Returns the left's total less the right's. */
  public BigDecimal leftOver() {
    return leftTotal.subtract(rightTotal);
  }
}
