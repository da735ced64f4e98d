package dev.joist.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.value.Times;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The part of a cell's number format that says what the number means. Rounding and decoration are
 * ignored.
 *
 * @param meaning what the number is
 * @param paddedDigits the width to which the format pads with zeros, if it does nothing else;
 *     otherwise 0
 * @param code how the workbook spells it, if it is a format of dates or times and not built in
 */
record NumberFormat(Meaning meaning, int paddedDigits, String code) {
  static final NumberFormat GENERAL = new NumberFormat(Meaning.NUMBER, 0, "");

  /**
   * The significant digits that a spreadsheet keeps of a typed number, and displays of any number.
   */
  static final int SIGNIFICANT_DIGITS = 15;

  /**
   * Day 0 for serial dates from March 1900 on. Earlier serials are off by one, because Excel counts
   * a 29 February 1900.
   */
  static final LocalDate EPOCH = LocalDate.of(1899, 12, 30);

  static final int FIRST_TRUE_DAY = 61;
  static final long MILLIS_PER_DAY = 86_400_000;

  /** Below this, a double holds every integer exactly. */
  private static final double EXACT_INTEGERS = 0x1p53;

  /**
   * The longest number that is parsed exactly, which takes quadratic time. No double needs more
   * characters.
   */
  private static final int MAX_NUMBER_CHARS = 1_100;

  private static final Pattern PLAIN_INTEGER = Pattern.compile("-?\\d+");
  private static final int DAYS_TO_1904 = 1_462;
  private static final int FIRST_DAY_OF_10000 = 2_958_466;
  private static final Pattern LITERAL =
      Pattern.compile(
          "(?s)\"[^\"]*+\"|[\\\\_*].|\\[(?!(?i:h++|m++|s++)])[^\\[\\]]*+]|(?i)general|e[+-]");

  enum Meaning {
    NUMBER,
    DATE,
    TIMESTAMP,
    TIME,
    DURATION
  }

  /** Returns the format that ECMA-376 gives a number, in Western or East Asian locales. */
  static NumberFormat builtIn(int id) {
    Meaning meaning =
        switch (id) {
          case 14,
              15,
              16,
              17,
              27,
              28,
              29,
              30,
              31,
              34,
              35,
              36,
              50,
              51,
              52,
              53,
              54,
              55,
              56,
              57,
              58,
              71,
              72,
              73,
              74,
              81 ->
              Meaning.DATE;
          case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> Meaning.TIME;
          case 22, 77 -> Meaning.TIMESTAMP;
          case 46, 79 -> Meaning.DURATION;
          default -> Meaning.NUMBER;
        };
    return new NumberFormat(meaning, 0, "");
  }

  static NumberFormat ofCode(String code) {
    if (code.matches("0{2,255}(;@)?")) {
      return new NumberFormat(Meaning.NUMBER, code.replace(";@", "").length(), "");
    }
    String bare = LITERAL.matcher(code).replaceAll("").toLowerCase(Locale.ROOT).split(";", -1)[0];
    boolean time = bare.contains("h") || bare.contains("s");
    boolean date = bare.contains("d") || bare.contains("y") || (bare.contains("m") && !time);
    // A format with digit placeholders is numeric, even if an unquoted unit has letters such as d
    // or m.
    if (bare.replaceAll("s]?[.,]0+", "s").matches("(?s).*[0#?].*") || !(time || date)) {
      return GENERAL;
    }
    return new NumberFormat(
        bare.contains("[")
            ? Meaning.DURATION
            : !date ? Meaning.TIME : time ? Meaning.TIMESTAMP : Meaning.DATE,
        0,
        code);
  }

  /** Returns the cell of a number, which is given as the sheet spells it. */
  SheetCell showStored(String stored, boolean countsFrom1904) {
    double number = Double.parseDouble(stored);
    double serial = number + (countsFrom1904 ? DAYS_TO_1904 : 0);
    if (meaning == Meaning.NUMBER || number < 0 || !(serial < FIRST_DAY_OF_10000 - 1e-8)) {
      return Double.isFinite(number)
          ? padded(digits(stored.strip(), number))
          : new SheetCell(SheetCell.Kind.TEXT, Double.toString(number));
    }
    return showSerial(number, countsFrom1904);
  }

  private SheetCell showSerial(double number, boolean countsFrom1904) {
    long millis = Math.round(number * MILLIS_PER_DAY);
    // A duration, or a serial below one day, is read as a time with no date, even if the format
    // would show a date.
    if (meaning == Meaning.DURATION
        || (millis < MILLIS_PER_DAY && (meaning == Meaning.TIME || !countsFrom1904))) {
      return new SheetCell(
          meaning == Meaning.DURATION ? SheetCell.Kind.TEXT : SheetCell.Kind.TIME, time(millis));
    }
    long day = millis / MILLIS_PER_DAY + (countsFrom1904 ? DAYS_TO_1904 : 0);
    boolean isReal = day != FIRST_TRUE_DAY - 1;
    String date =
        isReal ? EPOCH.plusDays(day < FIRST_TRUE_DAY ? day + 1 : day).toString() : "1900-02-29";
    // A date format may hide a time of day, which is kept all the same.
    return meaning == Meaning.DATE && millis % MILLIS_PER_DAY == 0
        ? new SheetCell(isReal ? SheetCell.Kind.DATE : SheetCell.Kind.TEXT, date)
        : new SheetCell(
            isReal ? SheetCell.Kind.TIMESTAMP : SheetCell.Kind.TEXT,
            date + "T" + time(millis % MILLIS_PER_DAY));
  }

  /** Returns the cell of a date that is stored as ISO text, as strict workbooks do. */
  SheetCell show(String iso) {
    try {
      String local = iso.replaceFirst("Z$", "");
      LocalDateTime moment =
          !local.contains(":")
              ? LocalDate.parse(local).atStartOfDay()
              : local.indexOf('T') > 0
                  ? LocalDateTime.parse(local)
                  : EPOCH.atTime(LocalTime.parse(local.replace("T", "")));
      double serial =
          Duration.between(EPOCH.atStartOfDay(), moment).toMillis() / (double) MILLIS_PER_DAY;
      boolean countable =
          (serial >= 0 && serial < 1) || (serial >= FIRST_TRUE_DAY && moment.getYear() <= 9_999);
      return countable
          ? (meaning == Meaning.NUMBER ? builtIn(14) : this).showSerial(serial, false)
          : new SheetCell(SheetCell.Kind.TEXT, iso);
    } catch (DateTimeException | ArithmeticException otherForm) {
      return new SheetCell(SheetCell.Kind.TEXT, iso);
    }
  }

  private static String time(long millis) {
    Bytes text = new Bytes();
    Times.addTime(millis / 1_000, millis % 1_000 * 1_000_000, text);
    return new String(text.toArray(), UTF_8);
  }

  /**
   * Returns a number's text. An integer may be an id, so it keeps every digit. Any other number is
   * rounded to 15 digits, to hide binary floating-point error. Rounding starts from the stored
   * text, since going through a double would round twice.
   */
  private static String digits(String stored, double number) {
    if (number == Math.rint(number) && Math.abs(number) < EXACT_INTEGERS) {
      return Long.toString((long) number);
    }
    BigDecimal exact =
        stored.length() > MAX_NUMBER_CHARS ? new BigDecimal(number) : new BigDecimal(stored);
    return PLAIN_INTEGER.matcher(stored).matches()
        ? exact.toPlainString()
        : exact.round(new MathContext(SIGNIFICANT_DIGITS)).stripTrailingZeros().toPlainString();
  }

  private SheetCell padded(String number) {
    if (paddedDigits == 0 || number.contains(".")) {
      return new SheetCell(SheetCell.Kind.NUMBER, number);
    }
    String digits = number.replace("-", "");
    return new SheetCell(
        SheetCell.Kind.TEXT,
        (number.startsWith("-") ? "-" : "")
            + "0".repeat(Math.max(0, paddedDigits - digits.length()))
            + digits);
  }
}
