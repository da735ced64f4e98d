package dev.joist.format.xlsx;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.SortValueEncoder;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.key.Amounts;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Span;
import dev.joist.table.Measure;
import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values of a column of {@code --sum} or {@code --near}, read as the join reads them. An {@link
 * OriginCellEncoder} stored them. For one thread.
 */
final class MeasuredValues implements ValueReading {
  /** What stands before an amount's digits, the digits with their separators, and what follows. */
  private static final Pattern PARTS = Pattern.compile("(?s)(\\D*+)(\\d(?:.*\\d)?)?(.*)");

  private static final Pattern NO_CURRENCY = Pattern.compile("[^\\p{L}\\p{M}\\p{Sc}/]");

  private final Readings readings;
  private final @Nullable SortValueEncoder times;

  private final Bytes value = new Bytes();
  private final Bytes parsed = new Bytes();

  MeasuredValues(Measure measure) {
    readings = new Readings(measure.conventions());
    times =
        measure.kind() == Measure.Kind.AMOUNT
            ? null
            : new SortValueEncoder(
                SortValueEncoder.Shape.AMOUNT_POINT,
                List.of(""),
                ValueKind.ANY,
                measure.conventions(),
                null);
  }

  @Override
  public WrittenCell cell(String stored) {
    int origin = OriginCellEncoder.origin(stored);
    String text = text(stored);
    WrittenCell cell = read(text, origin);
    return origin == Fields.NULL && cell.kind() == WrittenCell.Kind.TEXT
        ? new WrittenCell(WrittenCell.Kind.FILL, text, "", Phrases.width(text))
        : cell;
  }

  private WrittenCell read(String text, int origin) {
    value.clear();
    value.add(Spaces.strip(text).getBytes(UTF_8));
    Readings.Reading reading = readings.of(origin);
    if (reading.isNull(value.array(), 0, value.size())) {
      return WrittenCell.NONE;
    }
    WrittenCell time = times == null ? null : time(times, text, origin);
    if (time != null) {
      return time;
    }
    parsed.clear();
    return Amounts.addPlain(value.array(), 0, value.size(), reading.decimalComma(), parsed)
            == Amounts.NOT_AN_AMOUNT
        ? WrittenCell.text(text)
        : amount(new BigDecimal(new String(parsed.array(), 0, parsed.size(), US_ASCII)), text);
  }

  /** Returns null if the value is no time. */
  private @Nullable WrittenCell time(SortValueEncoder encoder, String text, int origin) {
    parsed.clear();
    ColumnVector one = new ColumnVector(origin, 1);
    one.pointInto(value.array());
    one.set(0, 0, value.size());
    try {
      encoder.write(new ColumnVector[] {one}, 0, parsed);
    } catch (BadValueException noTime) {
      return null;
    }
    SortValue time = new SortValue().read(parsed.array(), Span.of(0, parsed.size()));
    if (!time.kind().isTime()) {
      return null;
    }
    try {
      return Moments.of(time.kind(), time.number().movePointRight(3).longValueExact(), text);
    } catch (ArithmeticException finerThanACell) {
      return WrittenCell.text(text);
    }
  }

  /**
   * Returns the numeric cell for an amount. Its currency and thousands separators become part of
   * the cell's format, so that they are still shown.
   */
  private static WrittenCell amount(BigDecimal number, String text) {
    if (!WrittenCell.isHeld(number)) {
      return WrittenCell.text(text);
    }
    String plain = number.toPlainString();
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches()) {
      return WrittenCell.number(plain, number);
    }
    String before = NO_CURRENCY.matcher(parts.group(1)).replaceAll("");
    String after = NO_CURRENCY.matcher(parts.group(3)).replaceAll("");
    String digits = requireNonNullElse(parts.group(2), "");
    boolean grouped =
        digits.chars().filter(code -> code < '0' || code > '9').count()
                > (number.scale() > 0 ? 1 : 0)
            && !digits.contains("e")
            && !digits.contains("E");
    if (before.isEmpty() && after.isEmpty() && !grouped) {
      return WrittenCell.number(plain, number);
    }
    String prefix =
        before.isEmpty() || !Character.isLetter(before.charAt(before.length() - 1))
            ? before
            : before + " ";
    String suffix = after.isEmpty() ? "" : " " + after;
    return new WrittenCell(
        WrittenCell.Kind.NUMBER,
        plain,
        literal(prefix) + "#,##0" + WrittenCell.decimals(number) + literal(suffix),
        Phrases.width(prefix + plain + suffix)
            + Math.max(0, WrittenCell.wholeDigits(number) - 1) / 3);
  }

  private static String literal(String text) {
    return text.isEmpty() ? "" : '"' + text + '"';
  }

  @Override
  public String text(String stored) {
    return OriginCellEncoder.text(stored);
  }

  @Override
  public boolean mayHoldCodes() {
    return false;
  }
}
