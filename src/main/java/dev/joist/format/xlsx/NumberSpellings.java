package dev.joist.format.xlsx;

import java.math.BigDecimal;
import java.util.Arrays;

/**
 * Detects whether a column spells one number in two ways, as with the codes 1.1 and 1.10. Each
 * value is packed into a long. From the high bits down, that holds its digits without trailing
 * zeros, their scale, and how it was spelled.
 */
final class NumberSpellings {
  /** Enough for {@link WrittenCell#MAX_DECIMALS}. Fifteen digits and a sign take 51 more. */
  private static final int SCALE_BITS = 5;

  /** The bits for the spelling: the scale as written, and the minus sign, which tells -0 from 0. */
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
