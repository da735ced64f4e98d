package dev.joist.format.xlsx;

import dev.joist.kernel.type.ColumnType;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * Reads a column that the job does not use as amounts or times. Text becomes a number or a date
 * only if it is a plain decimal or ISO 8601, which are unambiguous.
 *
 * @param type the column's
 */
record PlainValues(ColumnType type) implements ValueReading {
  static final Pattern PLAIN_DECIMAL = Pattern.compile("-?(0|[1-9]\\d*+)(\\.\\d++)?");

  private static final Pattern ANY_NUMBER =
      Pattern.compile("-?\\d++(\\.\\d++)?([eE][+-]?\\d{1,3})?");

  /** A workbook's smallest numbers are read with hundreds of zeros before their digits. */
  private static final int MAX_NUMBER_CHARS = 330;

  @Override
  public WrittenCell cell(String value) {
    if (type == ColumnType.Simple.BOOLEAN && (value.equals("true") || value.equals("false"))) {
      return new WrittenCell(
          WrittenCell.Kind.BOOLEAN, value.equals("true") ? "1" : "0", "", value.length());
    }
    if (value.length() > MAX_NUMBER_CHARS
        || !(type.isNumber() ? ANY_NUMBER : PLAIN_DECIMAL).matcher(value).matches()) {
      return Moments.ofIso(value);
    }
    BigDecimal number = new BigDecimal(value);
    if (type instanceof ColumnType.Floating) {
      return ofFloat(value, number);
    }
    return fits(number) ? WrittenCell.number(value, number) : WrittenCell.text(value);
  }

  private boolean fits(BigDecimal number) {
    if (!type.isNumber()) {
      return number.precision() <= NumberFormat.SIGNIFICANT_DIGITS
          && number.scale() <= WrittenCell.MAX_DECIMALS;
    }
    // A long fraction from JSON or a workbook is a float, and stays a number. A long integer is an
    // id, and becomes text.
    return WrittenCell.isShownWhole(number)
        || (type instanceof ColumnType.NumberText
            && number.scale() > 0
            && WrittenCell.isHeld(number));
  }

  /** A cell is a double, so it holds any float but those at the very ends of the range. */
  private static WrittenCell ofFloat(String value, BigDecimal number) {
    return Math.abs(WrittenCell.wholeDigits(number)) > WrittenCell.MAX_EXPONENT
        ? WrittenCell.text(value)
        : WrittenCell.number(value, number);
  }

  @Override
  public String text(String value) {
    return value;
  }

  @Override
  public boolean mayHoldCodes() {
    return !type.isNumber();
  }
}
