package dev.joist.expr.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.value.Decimals;
import dev.joist.kernel.value.Digits;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Exact decimals, each with its own scale. A value is an unscaled {@code long} wherever that holds
 * it, and else a {@link BigDecimal}, so nothing overflows.
 */
public final class NumberValues extends ValueVector {
  /** Limits a number's digits, since repeated products would otherwise take exponential time. */
  private static final int MAX_DIGITS = 1_000;

  /** Stands for a result that a long cannot hold. No value is held as this. */
  private static final long OVERFLOW = Long.MIN_VALUE;

  private final long[] unscaled = new long[ROWS];
  private final int[] scales = new int[ROWS];

  /** The rows whose unscaled value is {@link #OVERFLOW} have their value here. */
  private final BigDecimal[] large = new BigDecimal[ROWS];

  /** The mark among the {@link Currencies} that each value's text had. */
  private final int[] currencies = new int[ROWS];

  /** Sets a value whose scale is from 0 to 18. */
  public void set(int row, long digits, int scale) {
    if (digits == OVERFLOW) {
      large[row] = BigDecimal.valueOf(digits, scale);
    }
    unscaled[row] = digits;
    scales[row] = scale;
    currencies[row] = Currencies.NONE;
  }

  public void set(int row, BigDecimal given) {
    if (given.scale() > MAX_DIGITS || (long) given.precision() - given.scale() > MAX_DIGITS) {
      throw new ValueFault(null, "a number has more than the limit of 1,000 digits", "round()");
    }
    BigDecimal value = given.scale() < 0 ? given.setScale(0) : given;
    if (value.precision() <= Digits.MAX_LONG_DIGITS && value.scale() <= Digits.MAX_LONG_DIGITS) {
      set(row, value.scaleByPowerOfTen(value.scale()).longValue(), value.scale());
    } else {
      set(row, OVERFLOW, value.scale());
      large[row] = value;
    }
  }

  /**
   * Reads digits with an optional minus and point. Returns false, having set nothing, for any other
   * text.
   */
  public boolean setPlain(int row, byte[] bytes, int from, int to, int mark) {
    int first = from < to && bytes[from] == '-' ? from + 1 : from;
    if (first == to || to - first > Digits.MAX_LONG_DIGITS) {
      return false;
    }
    if (to - first <= Long.BYTES && first <= bytes.length - Long.BYTES) {
      return setShort(row, Swar.word(bytes, first), to - first, mark, first > from);
    }
    long digits = 0;
    int point = to - 1;
    for (int at = first; at < to; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
      } else if (bytes[at] == mark && point == to - 1 && at > first && at < to - 1) {
        point = at;
      } else {
        return false;
      }
    }
    set(row, first > from ? -digits : digits, to - 1 - point);
    return true;
  }

  /**
   * Reads the first bytes of a word all at once, since the end of a loop over them is hard to
   * predict.
   */
  private boolean setShort(int row, long word, int length, int mark, boolean negative) {
    int point =
        Math.min(
            length, Long.numberOfTrailingZeros(Swar.equalBytes(word, Swar.repeat(mark))) >>> 3);
    long whole = Swar.firstBytes(point);
    int count = point < length ? length - 1 : length;
    if (point == 0 || point == length - 1) {
      return false;
    }
    long digits = Digits.parse((word & whole) | ((word >>> Byte.SIZE) & ~whole), count);
    if (digits >= 0) {
      set(row, negative ? -digits : digits, count - point);
    }
    return digits >= 0;
  }

  /** Reads any text that {@link BigDecimal} reads. */
  public void setDecimal(int row, byte[] bytes, int from, int to) {
    if (setPlain(row, bytes, from, to, '.')) {
      return;
    }
    // Parsing takes quadratic time, and an exponent may be beyond an int.
    String text = new String(bytes, from, to - from, US_ASCII);
    if (text.length() > 2 * MAX_DIGITS || text.matches(".*[eE][-+]?\\d{5,}")) {
      throw new ValueFault(text, "has more than the limit of 1,000 digits", "");
    }
    set(row, new BigDecimal(text));
  }

  /** Sets a value that lies beyond all others. It is only for comparing. */
  public void setInfinity(int row, int sign) {
    set(row, OVERFLOW, 0);
    large[row] = BigDecimal.valueOf(sign, -2 * MAX_DIGITS);
  }

  public void setCurrency(int row, int currency) {
    currencies[row] = currency;
  }

  public int currency(int row) {
    return currencies[row];
  }

  public boolean isLarge(int row) {
    return unscaled[row] == OVERFLOW;
  }

  /** Returns the digits of a value that is not {@link #isLarge large}. */
  public long unscaled(int row) {
    return unscaled[row];
  }

  public int scale(int row) {
    return scales[row];
  }

  public BigDecimal get(int row) {
    return isLarge(row) ? large[row] : BigDecimal.valueOf(unscaled[row], scales[row]);
  }

  public int signum(int row) {
    return isLarge(row) ? large[row].signum() : Long.signum(unscaled[row]);
  }

  public String text(int row) {
    return get(row).toPlainString();
  }

  public long wholeNumber(int row) {
    if (!isLarge(row) && scales[row] == 0) {
      return unscaled[row];
    }
    try {
      return get(row).longValueExact();
    } catch (ArithmeticException notWhole) {
      throw new ValueFault(text(row), "is not an integer of 64 bits", "");
    }
  }

  @Override
  public void copy(int row, ValueVector from, int fromRow) {
    NumberValues numbers = (NumberValues) from;
    if (numbers.isLarge(fromRow)) {
      large[row] = numbers.large[fromRow];
    }
    unscaled[row] = numbers.unscaled[fromRow];
    scales[row] = numbers.scales[fromRow];
    currencies[row] = numbers.currencies[fromRow];
  }

  private static long times(long one, long other) {
    long low = one * other;
    return one != OVERFLOW && other != OVERFLOW && Math.multiplyHigh(one, other) == low >> 63
        ? low
        : OVERFLOW;
  }

  /** Returns a value's digits at a scale that is at least its own. */
  private long atScale(int row, int scale) {
    if (scale == scales[row]) {
      return unscaled[row];
    }
    return scale > Digits.MAX_LONG_DIGITS
        ? OVERFLOW
        : times(unscaled[row], Digits.powerOfTen(scale - scales[row]));
  }

  public boolean hasCurrencyOf(int row, NumberValues other) {
    return Currencies.agree(currencies[row], other.currencies[row]);
  }

  /** Returns the currency of two amounts that are added or compared. */
  private int commonCurrency(int row, NumberValues other) {
    int own = currencies[row];
    int theirs = other.currencies[row];
    if (!hasCurrencyOf(row, other)) {
      throw new ValueFault(
          null,
          "an amount in " + Currencies.text(own) + " meets one in " + Currencies.text(theirs),
          "a rate to convert one of them");
    }
    return own == Currencies.NONE ? theirs : own;
  }

  public int compare(int row, NumberValues other) {
    if (currencies[row] != other.currencies[row]) {
      commonCurrency(row, other);
    }
    int scale = Math.max(scales[row], other.scales[row]);
    long own = atScale(row, scale);
    long theirs = other.atScale(row, scale);
    return own == OVERFLOW || theirs == OVERFLOW
        ? get(row).compareTo(other.get(row))
        : Long.compare(own, theirs);
  }

  /**
   * Compares those of some rows that need no more than longs, and returns the others.
   *
   * @param holds has a bit for each outcome that is true: from the lowest, less, equal and greater
   */
  public long compareSmall(long rows, NumberValues other, long holds, BooleanValues into) {
    long others = 0;
    long trueRows = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int scale = Math.max(scales[row], other.scales[row]);
      long own = atScale(row, scale);
      long theirs = other.atScale(row, scale);
      long difference = own - theirs;
      if (own == OVERFLOW
          || theirs == OVERFLOW
          || currencies[row] != other.currencies[row]
          || ((own ^ theirs) & (own ^ difference)) < 0) {
        others |= 1L << row;
      }
      trueRows |= ((holds >>> (1 + Long.signum(difference))) & 1) << row;
    }
    into.setAll(rows, trueRows);
    return others;
  }

  /** Sets a row to a sum or, with a sign of -1, to a difference. */
  public void setSum(int row, NumberValues one, int sign, NumberValues other) {
    int currency =
        one.currencies[row] == other.currencies[row]
            ? one.currencies[row]
            : one.commonCurrency(row, other);
    int scale = Math.max(one.scales[row], other.scales[row]);
    long first = one.atScale(row, scale);
    long second = sign * other.atScale(row, scale);
    long sum = first + second;
    if (first == OVERFLOW || second == OVERFLOW || ((first ^ sum) & (second ^ sum)) < 0) {
      set(row, sign < 0 ? one.get(row).subtract(other.get(row)) : one.get(row).add(other.get(row)));
    } else {
      set(row, sum, scale);
    }
    currencies[row] = currency;
  }

  public void setProduct(int row, NumberValues one, NumberValues other) {
    long product = times(one.unscaled[row], other.unscaled[row]);
    int scale = one.scales[row] + other.scales[row];
    if (product == OVERFLOW || scale > Digits.MAX_LONG_DIGITS) {
      set(row, one.get(row).multiply(other.get(row)));
    } else {
      set(row, product, scale);
    }
  }

  /** Sets those of some rows to products that a long holds, and returns the others. */
  public long setSmallProducts(long rows, NumberValues one, NumberValues other) {
    long others = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      long product = times(one.unscaled[row], other.unscaled[row]);
      int scale = one.scales[row] + other.scales[row];
      if (product == OVERFLOW || scale > Digits.MAX_LONG_DIGITS) {
        others |= 1L << row;
      } else {
        set(row, product, scale);
      }
    }
    return others;
  }

  /**
   * Rounds those of some rows that only lose places, with a half away from zero, and returns the
   * others.
   */
  public long setShortened(long rows, NumberValues from, int places) {
    long others = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      if (from.isLarge(row) || from.scales[row] <= places || places < 0) {
        others |= 1L << row;
      } else {
        setShortened(row, from, places);
      }
    }
    return others;
  }

  private void setShortened(int row, NumberValues from, int places) {
    long digits = from.unscaled[row];
    long unit = Digits.powerOfTen(from.scales[row] - places);
    long kept = digits / unit;
    // No branch, since which way a value goes is hard to predict.
    long isHalfOrMore = (unit - 1 - 2 * Math.abs(digits - kept * unit)) >>> 63;
    unscaled[row] = kept + isHalfOrMore * Long.signum(digits);
    scales[row] = places;
    currencies[row] = from.currencies[row];
  }

  /** Sets a row to a quotient, rounded to 18 places, with no trailing zeros. */
  public void setQuotient(int row, NumberValues dividend, NumberValues divisor) {
    divisor.refuseZero(row);
    BigDecimal quotient =
        dividend.get(row).divide(divisor.get(row), Type.OPEN_PLACES, RoundingMode.HALF_UP);
    // Stripping divides by ten, which is slow for a long number. An odd one has no zero to strip.
    set(row, quotient.unscaledValue().testBit(0) ? quotient : quotient.stripTrailingZeros());
  }

  /** Sets a row to a remainder, which has the sign of the dividend. */
  public void setRemainder(int row, NumberValues dividend, NumberValues divisor) {
    divisor.refuseZero(row);
    int scale = Math.max(dividend.scales[row], divisor.scales[row]);
    long first = dividend.atScale(row, scale);
    long second = divisor.atScale(row, scale);
    if (first == OVERFLOW || second == OVERFLOW) {
      set(row, dividend.get(row).remainder(divisor.get(row)).setScale(scale));
    } else {
      set(row, first % second, scale);
    }
  }

  private void refuseZero(int row) {
    if (signum(row) == 0) {
      throw ValueFault.divisionByZero();
    }
  }

  public void setNegated(int row, NumberValues from) {
    int currency = from.currencies[row];
    if (from.isLarge(row)) {
      set(row, from.get(row).negate());
    } else {
      set(row, -from.unscaled[row], from.scales[row]);
    }
    currencies[row] = currency;
  }

  /**
   * Sets a row to a value with exactly so many places. Fewer than none round to tens, hundreds and
   * so on.
   */
  public void setRounded(int row, NumberValues from, int places, RoundingMode mode) {
    int currency = from.currencies[row];
    int dropped = from.scales[row] - places;
    long digits = dropped <= 0 ? from.atScale(row, places) : from.unscaled[row];
    if (digits == OVERFLOW || places < 0 || (dropped > 0 && mode != RoundingMode.HALF_UP)) {
      set(row, from.get(row).setScale(places, mode));
    } else if (dropped <= 0) {
      set(row, digits, places);
    } else {
      setShortened(row, from, places);
    }
    currencies[row] = currency;
  }

  /** Returns whether a value has at most so many digits, those after its point included. */
  public boolean hasDigits(int row, int precision) {
    return isLarge(row)
        ? large[row].precision() <= precision
        : precision > Digits.MAX_LONG_DIGITS
            || Math.abs(unscaled[row]) < Digits.powerOfTen(precision);
  }

  public void addText(int row, Bytes out) {
    if (isLarge(row)) {
      out.add(text(row).getBytes(US_ASCII));
    } else {
      Decimals.addText(unscaled[row], scales[row], out);
    }
  }
}
