package dev.joist.format.xlsx;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * What a value would be written as, if the rest of its column allows it.
 *
 * @param kind its type
 * @param stored what the sheet's XML holds
 * @param format the code of its format, or nothing for the general one
 * @param width the characters that it takes on the screen
 */
record WrittenCell(Kind kind, String stored, String format, int width) {
  static final WrittenCell NONE = new WrittenCell(Kind.NONE, "", "", 0);

  /** The most that a format can show. */
  static final int MAX_DECIMALS = 30;

  /** Spreadsheets stop just short of the range of a double. */
  static final int MAX_EXPONENT = 307;

  private static final int DOUBLE_DIGITS = 17;

  /** The most digits that the General format shows. With one more, it shows 1.23457E+11. */
  private static final int GENERAL_DIGITS = 11;

  enum Kind {
    NONE,
    TEXT,
    NUMBER,
    MOMENT,
    BOOLEAN,
    /**
     * The {@code --fill} text in a column of amounts or times. It does not affect the column's
     * type.
     */
    FILL
  }

  static WrittenCell text(String text) {
    return text.isEmpty() ? NONE : new WrittenCell(Kind.TEXT, text, "", 0);
  }

  /** Returns a number that shows all its digits, the zeros at its end too. */
  static WrittenCell number(String stored, BigDecimal number) {
    boolean general =
        number.scale() > MAX_DECIMALS
            || wholeDigits(number) > NumberFormat.SIGNIFICANT_DIGITS
            || number.stripTrailingZeros().precision() > NumberFormat.SIGNIFICANT_DIGITS
            || (number.scale() <= 0 && wholeDigits(number) <= GENERAL_DIGITS);
    return general
        ? new WrittenCell(
            Kind.NUMBER,
            stored,
            "",
            Math.max(stored.length(), Math.min(GENERAL_DIGITS, wholeDigits(number))))
        : new WrittenCell(
            Kind.NUMBER, stored, "0" + decimals(number), number.toPlainString().length());
  }

  /** Returns the end of a format's code that shows a number's decimals. */
  static String decimals(BigDecimal number) {
    return number.scale() <= 0 ? "" : "." + "0".repeat(Math.min(MAX_DECIMALS, number.scale()));
  }

  static int wholeDigits(BigDecimal number) {
    return number.precision() - number.scale();
  }

  /** Returns whether a spreadsheet can show every digit of a number. */
  static boolean isShownWhole(BigDecimal number) {
    return Math.max(number.stripTrailingZeros().precision(), wholeDigits(number))
            <= NumberFormat.SIGNIFICANT_DIGITS
        && wholeDigits(number) > -MAX_EXPONENT;
  }

  /** Returns whether a cell, which is a double, gives back every digit of a number. */
  static boolean isHeld(BigDecimal number) {
    int digits = number.stripTrailingZeros().precision();
    return Math.abs(wholeDigits(number)) < MAX_EXPONENT
        && (digits <= NumberFormat.SIGNIFICANT_DIGITS
            || (digits <= DOUBLE_DIGITS && isNearestDouble(number, digits)));
  }

  private static boolean isNearestDouble(BigDecimal number, int digits) {
    return new BigDecimal(number.doubleValue())
            .round(new MathContext(digits, RoundingMode.HALF_EVEN))
            .compareTo(number)
        == 0;
  }
}
