package dev.joist.kernel.stats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.Span;
import java.io.Serializable;
import java.math.BigDecimal;

/** The exact sum of some amounts, at the largest scale of any. */
final class Total implements Serializable {
  /** So many digits fit a long, and so does their sum with one that is below {@link #CARRY_AT}. */
  private static final int MAX_SHORT_BYTES = 18;

  private static final long CARRY_AT = Long.MAX_VALUE / 2;

  private final long[] unscaledByScale = new long[MAX_SHORT_BYTES];
  private BigDecimal carried = BigDecimal.ZERO;
  private int maxScale;

  /** Adds the cell that an {@link AmountEncoder} made. */
  void add(byte[] bytes, long cell) {
    int end = Span.end(cell);
    if (Span.length(cell) == 0) {
      return;
    }
    long unscaled = 0;
    int scale = 0;
    for (int at = Span.start(cell); at < end; at++) {
      if (bytes[at] > '9' || Span.length(cell) > MAX_SHORT_BYTES) {
        carried =
            carried.add(
                new BigDecimal(new String(bytes, Span.start(cell), Span.length(cell), US_ASCII)));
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
  }

  BigDecimal value() {
    BigDecimal sum = carried;
    for (int scale = 0; scale <= maxScale; scale++) {
      sum = sum.add(BigDecimal.valueOf(unscaledByScale[scale], scale));
    }
    return sum;
  }
}
