package dev.joist.equality;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.SqlInterval;
import dev.joist.expr.value.TextReader;
import dev.joist.expr.value.TimeValues;
import dev.joist.expr.value.ValueFault;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.key.Clocks;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.Respelling;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.Decimals;
import dev.joist.kernel.value.Floats;
import dev.joist.kernel.value.Texts;
import dev.joist.kernel.value.Times;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@link TypedSpelling} of a type that is not nested. It reads PostgreSQL's spellings too. */
final class ScalarSpeller implements Respelling.Speller {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern TIME_WITH_OFFSET = Pattern.compile("\\d\\d:[0-9:.]+[-+Z].*");

  private final ColumnType type;
  private final @Nullable ZoneId zone;
  private final TextReader reader;
  private final Conversion toText;
  private final NumberValues numbers = new NumberValues();
  private final TimeValues times = new TimeValues();
  private final Bytes typed = new Bytes();

  ScalarSpeller(TypedSpelling spelling, KeyRule.Conventions conventions) {
    type = spelling.type();
    zone = spelling.zone();
    reader = new TextReader(new Readings(List.of(conventions)));
    toText =
        Texts.of(
            type instanceof ColumnType.Floating floating && floating.bits() < Float.SIZE
                ? new ColumnType.Floating(Float.SIZE)
                : type);
  }

  @Override
  public boolean respell(byte[] bytes, int from, int to, Bytes out) {
    if (type instanceof ColumnType.Binary) {
      return respellBytes(bytes, from, to, out);
    }
    try {
      return reader.take(0, bytes, from, to) && respell(out);
    } catch (ValueFault | BadValueException | ArithmeticException | DateTimeException noSuchValue) {
      return false;
    }
  }

  private boolean respell(Bytes out) {
    typed.clear();
    if (type.isZoneless() || type.isInstant()) {
      return respellMoment(out);
    }
    if (type instanceof ColumnType.Floating floating) {
      return reader.paddedWidth() == 0 && respellFloat(floating.bits(), out);
    }
    if (type.isNumber()) {
      return reader.paddedWidth() == 0 && respellExact(out);
    }
    if (type instanceof ColumnType.Time time) {
      return respellTimeOfDay(time, out);
    }
    if (type == ColumnType.Simple.BOOLEAN) {
      Boolean value = reader.tryBoolean();
      typed.add(Boolean.TRUE.equals(value) ? 1 : 0);
      return value != null && addTyped(out);
    }
    if (type == ColumnType.Simple.INTERVAL) {
      return SqlInterval.parse(reader.text()).filter(this::encode).isPresent() && addTyped(out);
    }
    boolean isUuid = type == ColumnType.Simple.UUID && UUID_TEXT.matcher(reader.text()).matches();
    if (isUuid) {
      out.add(reader.text().toLowerCase(Locale.ROOT).getBytes(US_ASCII));
    }
    return isUuid;
  }

  private boolean addTyped(Bytes out) {
    toText.apply(typed.array(), 0, typed.size(), out);
    return true;
  }

  private boolean respellExact(Bytes out) {
    if (!reader.tryNumber(numbers, 0, /* mayBeId= */ true)) {
      return false;
    }
    numbers.addText(0, out);
    if (numbers.scale(0) > 0) {
      Decimals.dropTrailingZeros(out);
    }
    return true;
  }

  private boolean respellFloat(int bits, Bytes out) {
    Double value = reader.tryFloat(bits);
    if (value == null) {
      return false;
    }
    Floats.add(value + 0.0, Math.max(bits, Float.SIZE), typed);
    return addTyped(out);
  }

  private boolean readTime() {
    return reader.tryTime(times, 0, () -> "");
  }

  private boolean respellMoment(Bytes out) {
    if (!readTime() || times.kind(0) == ValueKind.TIME_OF_DAY) {
      return false;
    }
    if (times.isInfinite(0)) {
      times.addText(0, out);
      return true;
    }
    if (lacksZone()) {
      return false;
    }
    if (isOfOtherKind()) {
      if (type.isInstant()) {
        times.setInstant(0, times.clock(0, zone), requireNonNull(zone));
      } else {
        times.setClock(0, times.clock(0, zone));
      }
    }
    if (type == ColumnType.Simple.DATE
        && times.nanos(0) == 0
        && times.seconds(0) % TimeValues.SECONDS_PER_DAY == 0) {
      Times.addDate(times.seconds(0) / TimeValues.SECONDS_PER_DAY, out);
    } else {
      Times.addTimestamp(times.seconds(0), times.nanos(0), type.isInstant(), out);
    }
    return true;
  }

  private boolean lacksZone() {
    return zone == null && isOfOtherKind();
  }

  private boolean isOfOtherKind() {
    return type.isInstant() != (times.kind(0) == ValueKind.INSTANT);
  }

  private boolean readMoment(byte[] bytes, int from, int to) {
    return reader.take(0, bytes, from, to)
        && readTime()
        && (times.kind(0) == ValueKind.INSTANT || times.kind(0) == ValueKind.ZONELESS);
  }

  /**
   * Throws {@link BadValueException} for a time that the zone does not put into the type in one way
   * only.
   */
  void refuseRepeatedHour(byte[] bytes, int from, int to) {
    try {
      if (readMoment(bytes, from, to) && !times.isInfinite(0) && isOfOtherKind()) {
        Clocks.refuseRepeated(times.clock(0, zone), requireNonNull(zone));
      }
    } catch (ValueFault | ArithmeticException | DateTimeException noTime) {
      // It is compared as text.
    }
  }

  /**
   * Returns whether a text is a date or a time that could be compared with the type only if the job
   * named a zone.
   */
  boolean needsZone(byte[] bytes, int from, int to) {
    return readMoment(bytes, from, to) && lacksZone();
  }

  private boolean respellTimeOfDay(ColumnType.Time time, Bytes out) {
    if (time.utc() && TIME_WITH_OFFSET.matcher(reader.text()).matches()) {
      typed.add(("1970-01-01T" + reader.text()).getBytes(UTF_8));
      if (!reader.take(Fields.NULL, typed.array(), 0, typed.size()) || !readTime()) {
        return false;
      }
      Times.addTime(
          Math.floorMod(times.seconds(0), TimeValues.SECONDS_PER_DAY), times.nanos(0), out);
      return true;
    }
    boolean isTime = readTime() && times.kind(0) == ValueKind.TIME_OF_DAY;
    if (isTime) {
      times.addText(0, out);
    }
    return isTime;
  }

  /** Parquet's intervals are months, days and milliseconds, none of them negative. */
  private boolean encode(SqlInterval interval) {
    long[] parts = {interval.months(), interval.days(), interval.time().toMillis()};
    Arrays.stream(parts).forEach(part -> typed.addInt((int) part));
    return interval.time().toNanosPart() % 1_000_000 == 0
        && Arrays.stream(parts).allMatch(part -> part >>> Integer.SIZE == 0);
  }

  /**
   * Reads the hexadecimal form of PostgreSQL, in which {@code \x} comes once, before all the
   * digits.
   */
  private boolean respellBytes(byte[] bytes, int from, int to, Bytes out) {
    if (to - from < 2 || bytes[from] != '\\' || bytes[from + 1] != 'x' || (to - from) % 2 != 0) {
      return false;
    }
    typed.clear();
    for (int at = from + 2; at < to; at += 2) {
      if (!HexFormat.isHexDigit(bytes[at]) || !HexFormat.isHexDigit(bytes[at + 1])) {
        return false;
      }
      typed.add(HexFormat.fromHexDigit(bytes[at]) << 4 | HexFormat.fromHexDigit(bytes[at + 1]));
    }
    return addTyped(out);
  }
}
