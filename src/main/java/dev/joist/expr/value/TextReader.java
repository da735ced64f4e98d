package dev.joist.expr.value;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.compare.AddressParser;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.TimeReader;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.key.Amounts;
import dev.joist.kernel.key.DateText;
import dev.joist.kernel.key.Dates;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads texts as numbers, times and booleans, each by the conventions of its own input. For one
 * thread.
 */
public final class TextReader {
  private static final String OR_NULL = "--null-value if it stands for none";

  /** Percentages, times on a clock of 12 hours, durations, and months. */
  private static final Pattern UNREAD =
      Pattern.compile(
          "[-+]?\\d[\\d.,]*\\h?%|\\d\\d?:\\d\\d(:\\d\\d)?\\h?[ap]m|\\d+:\\d\\d:\\d\\d|\\d\\d?/(19|20)\\d\\d"
              + "|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[- ](19|20)?\\d\\d",
          Pattern.CASE_INSENSITIVE);

  /** Numbers between points are a version, unless each has two digits. */
  private static final Pattern VERSION = Pattern.compile("(?!\\d\\d\\.\\d\\d\\.\\d\\d$)[\\d.]+");

  private static final int MAX_UNREAD_BYTES = 32;

  private final Readings readings;
  private final TimeReader times = new TimeReader();
  private final Bytes plain = new Bytes();

  // The value that was last taken, less the spaces around it.
  private int lastOrigin = Fields.NULL;
  private Readings.Reading reading;
  private byte[] bytes = plain.array();
  private int from;
  private int to;

  public TextReader(Readings readings) {
    this.readings = readings;
    reading = readings.of(Fields.NULL);
  }

  /** Moves to a text. Returns false if it is blank, or stands for no value. */
  public boolean take(TextValues texts, int row) {
    return take(texts.origin(row), texts.bytes(row), texts.start(row), texts.end(row));
  }

  public boolean take(int origin, byte[] array, int start, int end) {

    // Skip needless stores: writing a reference dirties the garbage collector's card table.
    if (lastOrigin != origin) {
      lastOrigin = origin;
      reading = readings.of(origin);
    }
    if (bytes != array) {
      bytes = array;
    }
    from = Spaces.skip(array, start, end);
    to = Spaces.skipBack(array, from, end);
    return !reading.isNull(array, from, to);
  }

  public String text() {
    return new String(bytes, from, to - from, UTF_8);
  }

  /**
   * Reads it as an amount, and returns whether it is one.
   *
   * @param mayBeId whether it need not be a number, so that a code such as TOP10 is not taken for
   *     one
   */
  public boolean tryNumber(NumberValues into, int row, boolean mayBeId) {
    if (into.setPlain(row, bytes, from, to, reading.decimalComma() ? ',' : '.')) {
      return true;
    }
    plain.clear();
    int currency =
        mayBeId
            ? Amounts.addPlainKey(bytes, from, to, reading.decimalComma(), plain)
            : Amounts.addPlain(bytes, from, to, reading.decimalComma(), plain);
    if (currency != Amounts.NOT_AN_AMOUNT) {
      into.setDecimal(row, plain.array(), 0, plain.size());
      into.setCurrency(row, currency);
    }
    return currency != Amounts.NOT_AN_AMOUNT;
  }

  /**
   * Reads those of some texts that are plain numbers, as nearly all are, in one short loop. Returns
   * the other rows.
   */
  public long readPlainNumbers(TextValues texts, long rows, NumberValues into) {
    if (rows == 0) {
      return 0;
    }
    int origin = texts.origin(Long.numberOfTrailingZeros(rows));
    if (!readings.of(origin).nullValues().isEmpty()) {
      return rows;
    }
    int mark = readings.of(origin).decimalComma() ? ',' : '.';
    long others = 0;
    for (long rest = LikeNumbers.read(texts, rows, mark, into); rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      if (texts.origin(row) != origin
          || !into.setPlain(row, texts.bytes(row), texts.start(row), texts.end(row), mark)) {
        others |= 1L << row;
      }
    }
    return others;
  }

  public void readNumber(NumberValues into, int row) {
    if (!tryNumber(into, row, false)) {
      throw noAmount();
    }
  }

  private RuntimeException noAmount() {
    if (Amounts.hasDebitMark(bytes, from, to)) {
      return new ValueFault(
          text(),
          "has DR or CR, which banks and ledgers use in opposite ways",
          "case and replace() to give it a sign");
    }
    boolean isDate = times.read(reading.dates(), bytes, from, to) && times.kind() != ValueKind.ANY;
    return new ValueFault(
        text(),
        "is not an amount",
        isDate
            ? "date_diff(), an interval or --type for dates and times"
            : (reading.decimalComma() ? "" : "--decimal-comma for 1.250,5, ") + OR_NULL);
  }

  /** Returns 1 or -1 if it is an infinity, and else 0. */
  public int infinity() {
    return to - from <= "-infinity".length()
            && (bytes[to - 1] | ' ') > '9'
            && times.read(null, bytes, from, to)
            && times.kind() == ValueKind.ANY
        ? Long.signum(times.seconds())
        : 0;
  }

  /** Reads it as a float, which may be infinite or NaN. Returns null if it is none. */
  public @Nullable Double tryFloat(int bits) {
    plain.clear();
    if (Amounts.addPlain(bytes, from, to, reading.decimalComma(), plain) != Amounts.NOT_AN_AMOUNT) {
      String digits = new String(plain.array(), 0, plain.size(), US_ASCII);
      double value = bits == Double.SIZE ? Double.parseDouble(digits) : Float.parseFloat(digits);
      return Double.isFinite(value) ? value : null;
    }
    if (text().equalsIgnoreCase("nan")) {
      return Double.NaN;
    }
    return infinity() == 0 ? null : infinity() * Double.POSITIVE_INFINITY;
  }

  public double readFloat() {
    Double value = tryFloat(Double.SIZE);
    if (value == null) {
      throw noAmount();
    }
    return value;
  }

  /** Returns null if it is no boolean. */
  public @Nullable Boolean tryBoolean() {
    if (to - from == 1) {
      int place = "ty1TYfn0FN".indexOf(bytes[from]);
      return place < 0 ? null : place < 5;
    }
    return switch (text().toLowerCase(Locale.ROOT)) {
      case "true", "yes" -> true;
      case "false", "no" -> false;
      default -> null;
    };
  }

  public boolean readBoolean() {
    Boolean value = tryBoolean();
    if (value == null) {
      throw new ValueFault(text(), "is none of true, t, yes, y, 1 and their opposites", OR_NULL);
    }
    return value;
  }

  /**
   * Reads it as a date or a time, and returns whether it is one.
   *
   * @param column names it, if it shows that the input's other dates are being misread
   */
  public boolean tryTime(TimeValues into, int row, Supplier<String> column) {
    boolean isTime = times.read(reading.dates(), bytes, from, to);
    Dates dates = reading.dates();
    if (isTime) {
      into.set(row, times);
    } else if (dates != null) {
      dates.refuseSwapped(text(), column.get(), reading.conventions().input());
    }
    return isTime;
  }

  public void readTime(TimeValues into, int row, Supplier<String> column) {
    if (!tryTime(into, row, column)) {
      refuseAmbiguousDate(/* evenShortYears= */ true);
      throw new ValueFault(
          text(),
          "is not a date or time that Joist can read",
          "--date-format for other dates, " + OR_NULL);
    }
  }

  /**
   * Reads it as a date or a time only if its spelling, or its input's pattern, says that it is one.
   */
  public boolean tryLikelyTime(TimeValues into, int row, Supplier<String> column) {
    boolean mayBe =
        reading.dates() != null
            || DateText.mayBe(bytes, from, to)
            || (to - from > 2 && (bytes[from + 1] == ':' || bytes[from + 2] == ':'));
    return mayBe && tryTime(into, row, column);
  }

  /**
   * Returns the digits before the decimal mark if the first of several is a zero, as in a postcode.
   * Otherwise returns 0.
   */
  public int paddedWidth() {
    int first = from < to && (bytes[from] == '-' || bytes[from] == '+') ? from + 1 : from;
    int end = first;
    while (bytes[first] == '0' && end < to && bytes[end] >= '0' && bytes[end] <= '9') {
      end++;
    }
    return end - first > 1 ? end - first : 0;
  }

  public boolean hasDateFormat() {
    return reading.dates() != null;
  }

  /**
   * Refuses a text such as 09/03/2024. One with a short year may be a version, or some other code.
   */
  public void refuseAmbiguousDate(boolean evenShortYears) {
    DateText date = DateText.mayBe(bytes, from, to) ? DateText.of(text()) : null;
    List<String> patterns = date == null ? List.of() : Dates.fitting(date.patterns(), text());
    if (!patterns.isEmpty() && (evenShortYears || patterns.get(0).contains("yyyy"))) {
      String input = reading.conventions().input();
      throw new ValueFault(
          text(),
          "is a date that needs a pattern",
          input.isEmpty()
              ? "the form 2026-03-01"
              : patterns.stream()
                  .map(pattern -> Dates.option(input, pattern))
                  .collect(Collectors.joining(" or ")));
    }
  }

  boolean beginsWithDigit() {
    return bytes[from] >= '0' && bytes[from] <= '9';
  }

  /**
   * Refuses a text that was not read as a number or a time, but plainly is one. By its code points,
   * 9,50 would come after 10,25.
   */
  void refuseUnreadValue() {
    if (to - from > MAX_UNREAD_BYTES || !hasDigit()) {
      return;
    }
    plain.clear();
    if (Amounts.addPlainKey(bytes, from, to, !reading.decimalComma(), plain)
        != Amounts.NOT_AN_AMOUNT) {
      throw reading.decimalComma()
          ? new ValueFault(
              text(),
              "is a number only with a decimal point",
              "--decimal-comma only for the inputs that have one")
          : new ValueFault(text(), "is a number only with a decimal comma", "--decimal-comma");
    }
    refuseAmbiguousDate(/* evenShortYears= */ !VERSION.matcher(text()).matches());
    if (UNREAD.matcher(text()).matches()) {
      throw new ValueFault(
          text(),
          "is a number or a time that Joist cannot put in order",
          "an expression that makes a plain number of it, or the form 2026-03-01 or 13:30");
    }
  }

  private boolean hasDigit() {
    for (int at = from; at < to; at++) {
      if (bytes[at] >= '0' && bytes[at] <= '9') {
        return true;
      }
    }
    return false;
  }

  /** Adds it to a buffer as a {@link SortValue}, if it is an IP address. */
  public boolean tryAddress(Bytes out) {
    return AddressParser.parse(bytes, from, to, out);
  }

  /** Returns the bits of a network's prefix. A bare address has all its bits. */
  public int readPrefixLength() {
    plain.clear();
    if (!AddressParser.parseNetwork(bytes, from, to, plain)) {
      throw new ValueFault(text(), "is no network such as 10.0.0.0/24", OR_NULL);
    }
    String network = text();
    int slash = network.indexOf('/');
    return slash >= 0
        ? Integer.parseInt(network.substring(slash + 1))
        : network.contains(":") ? 4 * Integer.SIZE : Integer.SIZE;
  }
}
