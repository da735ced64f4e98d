package dev.joist.format.xlsx;

import java.math.BigDecimal;
import java.util.Arrays;

/**
 * Finds whether a column spells one number in two ways, as with the codes 1.1 and 1.10. Each value
 * is one long: from the top, its digits without needless zeros, their scale, and its spelling.
 */
final class NumberSpellings {
  /** Enough for {@link WrittenCell#MAX_DECIMALS}. Fifteen digits and a sign take 51 more. */
  private static final int SCALE_BITS = 5;

  /** The scale as it is written, and whether a minus is, since zero may have one. */
  private static final int SPELLING_BITS = SCALE_BITS + 1;

  private final long[] values;
  private int count;

  NumberSpellings(int rows) {
    values = new long[rows];
  }

  /** Adds a plain decimal of at most 15 digits. */
  void add(String text) {
    BigDecimal written = new BigDecimal(text);
    int scale = Math.max(0, written.stripTrailingZeros().scale());
    long number = written.movePointRight(scale).longValueExact() << SCALE_BITS | scale;
    values[count++] =
        number << SPELLING_BITS | (long) written.scale() << 1 | (text.startsWith("-") ? 1 : 0);
  }

  boolean hasTwoForOneNumber() {
    Arrays.sort(values, 0, count);
    for (int at = 1; at < count; at++) {
      if (values[at] != values[at - 1]
          && values[at] >> SPELLING_BITS == values[at - 1] >> SPELLING_BITS) {
        return true;
      }
    }
    return false;
  }
}
