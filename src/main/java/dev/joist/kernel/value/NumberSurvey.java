package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.type.ColumnType;
import java.math.BigInteger;

/** Finds the {@link ColumnType.NumberText} of numbers that are written as JSON writes them. */
public final class NumberSurvey {
  /** No type holds this many digits, so more need not be told apart. */
  private static final int MANY_DIGITS = 1_000_000;

  private static final int MAX_EXPONENT_CHARS = 6;

  private int wholeDigits;
  private int scale;
  private boolean fitsLong = true;

  public void add(byte[] bytes, int from, int to) {
    int first = bytes[from] == '-' ? from + 1 : from;
    int point = JsonScanner.skipDigits(bytes, first, to);
    int end =
        point < to && bytes[point] == '.' ? JsonScanner.skipDigits(bytes, point + 1, to) : point;
    int whole = point - first;
    int decimals = Math.max(0, end - point - 1);
    if (end < to) {
      boolean huge = to - end > MAX_EXPONENT_CHARS;
      int exponent =
          huge ? MANY_DIGITS : Integer.parseInt(new String(bytes, end + 1, to - end - 1, US_ASCII));
      whole += exponent;
      decimals -= exponent;
    }
    wholeDigits = Math.max(wholeDigits, whole);
    scale = Math.max(scale, decimals);
    fitsLong =
        fitsLong
            && point == to
            && (whole <= Digits.MAX_LONG_DIGITS
                || (whole == Digits.MAX_LONG_DIGITS + 1
                    && new BigInteger(new String(bytes, from, to - from, US_ASCII)).bitLength()
                        < Long.SIZE));
  }

  public ColumnType type() {
    return new ColumnType.NumberText(wholeDigits, scale, fitsLong);
  }
}
