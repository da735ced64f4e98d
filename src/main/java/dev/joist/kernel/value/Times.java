package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.type.ColumnType.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Reads dates and times of any unit as seconds and nanoseconds, and writes them as ISO 8601. The
 * maximum value of a date or timestamp means infinity. For -infinity, DuckDB writes the negated
 * maximum and PostgreSQL's exporters write the minimum.
 */
public final class Times {
  private static final int NANO_DIGITS = 9;
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final byte[] INFINITY = "infinity".getBytes(US_ASCII);

  private Times() {}

  /** Takes a moment, by its seconds since 1970. */
  public interface Writer {
    void write(long seconds, long nanos, Bytes out);
  }

  /** Takes infinity, by its sign. */
  public interface InfinityWriter {
    void write(int sign, Bytes out);
  }

  /** Returns a conversion that hands each date or timestamp to a writer. */
  public static Conversion reading(ColumnType type, Writer writer, InfinityWriter infinite) {
    if (type == Simple.DATE) {
      return (bytes, from, to, out) -> {
        int days = Swar.getInt(bytes, from);
        if (isInfinite(days, Integer.MAX_VALUE)) {
          infinite.write(Integer.signum(days), out);
        } else {
          writer.write(days * SECONDS_PER_DAY, 0, out);
        }
      };
    }
    if (type == Simple.INT96) {
      return (bytes, from, to, out) -> readInt96(bytes, from, writer, infinite, out);
    }
    long perSecond = Digits.powerOfTen(((Timestamp) type).digits());
    return (bytes, from, to, out) -> {
      long ticks = Swar.word(bytes, from);
      if (isInfinite(ticks, Long.MAX_VALUE)) {
        infinite.write(Long.signum(ticks), out);
      } else {
        split(0, ticks, perSecond, writer, out);
      }
    };
  }

  private static boolean isInfinite(long number, long greatest) {
    return number >= greatest || number <= -greatest;
  }

  private static void split(long seconds, long ticks, long perSecond, Writer writer, Bytes out) {
    writer.write(
        seconds + Math.floorDiv(ticks, perSecond),
        Math.floorMod(ticks, perSecond) * (NANOS_PER_SECOND / perSecond),
        out);
  }

  /**
   * Reads an INT96 timestamp. The type has no infinity of its own, so the infinity of microsecond
   * timestamps is used.
   */
  private static void readInt96(
      byte[] bytes, int at, Writer writer, InfinityWriter infinite, Bytes out) {
    long nanos = Swar.word(bytes, at);
    long seconds = (Swar.getInt(bytes, at + Long.BYTES) - JULIAN_DAY_OF_1970) * SECONDS_PER_DAY;
    // Spark's arithmetic overflows when it writes its latest years. Overflowing in the same way
    // here recovers the value.
    long micros = seconds * MICROS_PER_SECOND + nanos / 1_000;
    if (isInfinite(micros, Long.MAX_VALUE)) {
      infinite.write(Long.signum(micros), out);
    } else if (nanos < 0 && nanos % 1_000 == 0) {
      split(0, micros, MICROS_PER_SECOND, writer, out);
    } else {
      split(seconds, nanos, NANOS_PER_SECOND, writer, out);
    }
  }

  /** Returns the conversion to a type that is at least as fine. */
  static Conversion cast(ColumnType type, ColumnType wide) {
    if (!(wide instanceof Timestamp ticks)) {
      return reading(
          type,
          Times::addInt96,
          (sign, out) -> split(0, sign * Long.MAX_VALUE, MICROS_PER_SECOND, Times::addInt96, out));
    }
    long perSecond = Digits.powerOfTen(ticks.digits());
    return reading(
        type,
        (seconds, nanos, out) -> {
          try {
            out.addLong(
                Math.addExact(
                    Math.multiplyExact(seconds, perSecond),
                    nanos / (NANOS_PER_SECOND / perSecond)));
          } catch (ArithmeticException overflow) {
            throw beyondFinerUnit(seconds);
          }
        },
        (sign, out) -> out.addLong(sign * Long.MAX_VALUE));
  }

  /** Returns the conversion of INT96 to microseconds, for a writer that has nothing finer. */
  public static Conversion int96ToMicros() {
    Conversion cast = cast(Simple.INT96, new Timestamp(6, true));
    return (bytes, from, to, out) -> {
      if (Swar.word(bytes, from) % 1_000 != 0) {
        throw new UnfitValueException(
            "an INT96 timestamp has nanoseconds, although the file names Spark, which has none, as its writer. Write it again with timestamps of 64 bits.");
      }
      cast.apply(bytes, from, to, out);
    };
  }

  private static void addInt96(long seconds, long nanos, Bytes out) {
    long day = Math.floorDiv(seconds, SECONDS_PER_DAY) + JULIAN_DAY_OF_1970;
    if (day != (int) day) {
      throw beyondFinerUnit(seconds);
    }
    out.addLong(Math.floorMod(seconds, SECONDS_PER_DAY) * NANOS_PER_SECOND + nanos);
    out.addInt((int) day);
  }

  private static UnfitValueException beyondFinerUnit(long seconds) {
    return new UnfitValueException(
        "a time on "
            + LocalDate.ofEpochDay(Math.floorDiv(seconds, SECONDS_PER_DAY))
            + " is beyond the years that the finer unit of another file can hold. Write both with one unit.");
  }

  static Conversion dateText() {
    return (bytes, from, to, out) -> {
      int days = Swar.getInt(bytes, from);
      if (isInfinite(days, Integer.MAX_VALUE)) {
        addInfinity(Integer.signum(days), out);
      } else {
        addDate(days, out);
      }
    };
  }

  /** Returns the conversion of a date or a timestamp to the text of a timestamp. */
  static Conversion timestampText(ColumnType type) {
    boolean instant = type.isInstant();
    return reading(
        type,
        (seconds, nanos, out) -> addTimestamp(seconds, nanos, instant, out),
        Times::addInfinity);
  }

  /** Returns the conversion of a zoneless time to the text of its first instant in a zone. */
  static Conversion instantText(ColumnType type, ZoneId zone) {
    return reading(
        type,
        (seconds, nanos, out) ->
            addTimestamp(
                LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC)
                    .atZone(zone)
                    .toEpochSecond(),
                nanos,
                true,
                out),
        Times::addInfinity);
  }

  public static void addInfinity(int sign, Bytes out) {
    if (sign < 0) {
      out.add('-');
    }
    out.add(INFINITY);
  }

  static Conversion timeText(ColumnType.Time type) {
    long perSecond = Digits.powerOfTen(type.digits());
    return (bytes, from, to, out) -> {
      long ticks = Digits.read(bytes, from, to);
      if (ticks < 0) {
        out.add('-');
      }
      addTime(
          Math.abs(ticks / perSecond),
          Math.abs(ticks % perSecond) * (NANOS_PER_SECOND / perSecond),
          out);
    };
  }

  public static void addTimestamp(long seconds, long nanos, boolean instant, Bytes out) {
    addDate(Math.floorDiv(seconds, SECONDS_PER_DAY), out);
    out.add('T');
    addTime(Math.floorMod(seconds, SECONDS_PER_DAY), nanos, out);
    if (instant) {
      out.add('Z');
    }
  }

  public static void addDate(long epochDay, Bytes out) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    if (date.getYear() < 0 || date.getYear() > 9_999) {
      out.add(date.toString().getBytes(US_ASCII));
      return;
    }
    // The date is written as digits, with zeros where the dashes then go.
    int at = out.size();
    Digits.addPadded(date.getYear() * 10_000L + date.getMonthValue() * 10L, 8, out);
    Digits.addPadded(date.getDayOfMonth(), 2, out);
    out.array()[at + 4] = '-';
    out.array()[at + 7] = '-';
  }

  /** Adds hours, which may be more than a day's, minutes, seconds and any fraction. */
  public static void addTime(long seconds, long nanos, Bytes out) {
    if (seconds < 36_000) {
      out.add('0');
    }
    Digits.addUnsigned(seconds / 3_600, out);
    out.add(':');
    Digits.addPadded(seconds / 60 % 60, 2, out);
    out.add(':');
    Digits.addPadded(seconds % 60, 2, out);
    if (nanos != 0) {
      int digits = nanos % 1_000_000 == 0 ? 3 : nanos % 1_000 == 0 ? 6 : NANO_DIGITS;
      out.add('.');
      Digits.addPadded(nanos / Digits.powerOfTen(NANO_DIGITS - digits), digits, out);
    }
  }

  static void addInterval(byte[] bytes, int at, Bytes out) {
    out.add('P');
    Digits.addUnsigned(Integer.toUnsignedLong(Swar.getInt(bytes, at)), out);
    out.add('M');
    Digits.addUnsigned(Integer.toUnsignedLong(Swar.getInt(bytes, at + Integer.BYTES)), out);
    out.add('D');
    out.add('T');
    Decimals.addText(Integer.toUnsignedLong(Swar.getInt(bytes, at + 2 * Integer.BYTES)), 3, out);
    Decimals.dropTrailingZeros(out);
    out.add('S');
  }
}
