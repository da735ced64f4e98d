package dev.joist.source.database.spool;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Digits;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;

/**
 * Reads dates, times and timestamps as SQL writes them: {@code 2026-03-01 09:30:00.25}. An instant
 * is in UTC, and may end in {@code +00}. PostgreSQL adds {@code BC} and the infinities.
 */
final class MomentParser implements ValueParser {
  private static final byte[] INFINITY = "infinity".getBytes(US_ASCII);
  private static final byte[] BEFORE_CHRIST = " BC".getBytes(US_ASCII);
  private static final byte[] UTC = "+00".getBytes(US_ASCII);
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int MAX_YEAR_DIGITS = 7;
  private static final long INVALID = Long.MIN_VALUE;

  private final ColumnType type;
  private final int digits;
  private final long ticksPerDay;

  MomentParser(ColumnType type) {
    this.type = type;
    digits =
        type instanceof ColumnType.Timestamp stamp
            ? stamp.digits()
            : type instanceof ColumnType.Time time ? time.digits() : 0;
    ticksPerDay = SECONDS_PER_DAY * Digits.powerOfTen(digits);
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, Bytes out) {
    long value =
        type instanceof ColumnType.Time ? ticksOfDay(bytes, from, to) : sinceEpoch(bytes, from, to);
    out.addFirstBytes(value, type == ColumnType.Simple.DATE ? Integer.BYTES : Long.BYTES);
    return value != INVALID;
  }

  /** Returns the days of a date, or the ticks of a timestamp. */
  private long sinceEpoch(byte[] bytes, int from, int to) {
    long infinite = type == ColumnType.Simple.DATE ? Integer.MAX_VALUE : Long.MAX_VALUE;
    if (endsIn(bytes, from, to, INFINITY)) {
      return bytes[from] == '-' ? -infinite : infinite;
    }
    boolean beforeChrist = endsIn(bytes, from, to, BEFORE_CHRIST);
    int end = beforeChrist ? to - BEFORE_CHRIST.length : to;
    int dateEnd = Swar.indexOf(bytes, from, end, '-') + "-01-01".length();
    long day = dateEnd > end ? INVALID : day(bytes, from, dateEnd, beforeChrist);
    if (day == INVALID || type == ColumnType.Simple.DATE) {
      return dateEnd == end && Math.abs(day) < infinite ? day : INVALID;
    }
    long ticks =
        ticksOfDay(
            bytes,
            dateEnd + 1,
            type.isInstant() && endsIn(bytes, from, end, UTC) ? end - UTC.length : end);
    return ticks == INVALID || Math.abs(day) >= infinite / ticksPerDay
        ? INVALID
        : day * ticksPerDay + ticks;
  }

  private static long day(byte[] bytes, int from, int to, boolean beforeChrist) {
    int yearEnd = to - "-01-01".length();
    int year = yearEnd - from > MAX_YEAR_DIGITS ? -1 : number(bytes, from, yearEnd);
    int month = number(bytes, to - 5, to - 3);
    int day = number(bytes, to - 2, to);
    // There is no year 0 between 1 BC and AD 1, but ISO 8601 has one.
    int isoYear = beforeChrist ? 1 - year : year;
    return year < 0
            || month < 1
            || month > 12
            || day < 1
            || day > Month.of(month).length(Year.isLeap(isoYear))
        ? INVALID
        : LocalDate.of(isoYear, month, day).toEpochDay();
  }

  private long ticksOfDay(byte[] bytes, int from, int to) {
    int point = from + "00:00:00".length();
    int decimals = to - point - 1;
    if (to < point
        || bytes[from + 2] != ':'
        || bytes[from + 5] != ':'
        || decimals > digits
        || (to > point && bytes[point] != '.')) {
      return INVALID;
    }
    int hour = number(bytes, from, from + 2);
    int minute = number(bytes, from + 3, from + 5);
    int second = number(bytes, from + 6, point);
    int fraction = to == point ? 0 : number(bytes, point + 1, to);
    long ticks =
        (hour * 3600L + minute * 60L + second) * Digits.powerOfTen(digits)
            + fraction * Digits.powerOfTen(digits - Math.max(0, decimals));
    // Files have no time of day from 24:00 on, although databases do.
    return (hour | minute | second | fraction) < 0 || ticks >= ticksPerDay ? INVALID : ticks;
  }

  /** Returns what up to nine digits spell, or -1 if there are none, or a byte is no digit. */
  private static int number(byte[] bytes, int from, int to) {
    int value = 0;
    for (int at = from; at < to; at++) {
      if (bytes[at] < '0' || bytes[at] > '9') {
        return -1;
      }
      value = 10 * value + (bytes[at] - '0');
    }
    return from < to ? value : -1;
  }

  private static boolean endsIn(byte[] bytes, int from, int to, byte[] ending) {
    return to - from >= ending.length
        && bytes[to - 1] == ending[ending.length - 1]
        && Arrays.equals(bytes, to - ending.length, to, ending, 0, ending.length);
  }
}
