package dev.joist.kernel.stats;

import dev.joist.kernel.key.AmountEncoder;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.row.Span;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Set;
import java.util.TreeSet;

/**
 * The exact sum of some amounts, at the largest scale of any, and the currencies that they name.
 */
final class Total implements Serializable {
  /**
   * The longest amount that is added as a long. Adding one to a sum below {@link #CARRY_AT} cannot
   * overflow.
   */
  private static final int MAX_SHORT_BYTES = 18;

  private static final long CARRY_AT = Long.MAX_VALUE / 2;

  private final long[] unscaledByScale = new long[MAX_SHORT_BYTES];
  private BigDecimal carried = BigDecimal.ZERO;
  private int maxScale;
  private final TreeSet<Integer> currencies = new TreeSet<>();
  private int lastCurrency = Currencies.NONE;

  /** Adds the cell that an {@link AmountEncoder} made. */
  void add(byte[] bytes, long cell) {
    if (Span.length(cell) == 0) {
      return;
    }
    int end = AmountEncoder.plainEnd(bytes, cell);
    if (end < Span.end(cell) && AmountEncoder.currency(bytes, cell) != lastCurrency) {
      lastCurrency = AmountEncoder.currency(bytes, cell);
      currencies.add(lastCurrency);
    }
    long unscaled = 0;
    int scale = 0;
    for (int at = Span.start(cell); at < end; at++) {
      if (bytes[at] > '9' || end - Span.start(cell) > MAX_SHORT_BYTES) {
        carried = carried.add(AmountEncoder.amount(bytes, cell));
        return;
      }
      if (bytes[at] >= '0') {
        unscaled = 10 * unscaled + (bytes[at] - '0');
      } else if (bytes[at] == '.') {
        scale = end - at - 1;
      }
    }
    maxScale = Math.max(maxScale, scale);
    unscaledByScale[scale] += bytes[Span.start(cell)] == '-' ? -unscaled : unscaled;
    if (Math.abs(unscaledByScale[scale]) > CARRY_AT) {
      carried = carried.add(BigDecimal.valueOf(unscaledByScale[scale], scale));
      unscaledByScale[scale] = 0;
    }
  }

  void add(Total other) {
    carried = carried.add(other.value());
    currencies.addAll(other.currencies);
  }

  Set<Integer> currencies() {
    return currencies;
  }

  BigDecimal value() {
    BigDecimal sum = carried;
    for (int scale = 0; scale <= maxScale; scale++) {
      sum = sum.add(BigDecimal.valueOf(unscaledByScale[scale], scale));
    }
    return sum;
  }
}
