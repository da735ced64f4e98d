package dev.joist.kernel.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.Clocks;
import dev.joist.kernel.key.DateText;
import dev.joist.kernel.key.Dates;
import dev.joist.kernel.row.Bytes;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times. Each method adds a {@link SortValue}, or returns false and adds nothing.
 *
 * @param zone where times with no zone are, if they are to be instants
 * @param toEndOfDay whether a date with no time is its day's last moment, rather than its first
 */
record TimeParser(@Nullable ZoneId zone, boolean toEndOfDay) implements Serializable {
  private static final int DATE_BYTES = 10;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int CYCLE_YEARS = 400;

  /** {@link #epochDay} counts from one cycle before the year 0, so that no year is negative. */
  private static final long DAYS_TO_EPOCH = -LocalDate.of(-CYCLE_YEARS, 2, 29).toEpochDay();

  private static final long NO_OFFSET = Long.MIN_VALUE;
  private static final long MALFORMED = Long.MAX_VALUE;

  /** Reads a date that has only one reading, with any time, or a time of day alone. */
  boolean parse(byte[] bytes, int from, int to, Bytes out) {
    if (parseIso(bytes, from, to, out)) {
      return true;
    }
    DateText date = DateText.of(new String(bytes, from, to - from, UTF_8));
    String iso = date == null ? null : date.iso();
    if (iso == null) {
      return false;
    }
    Bytes respelled = new Bytes();
    respelled.add(iso.getBytes(UTF_8));
    return parseIso(respelled.array(), 0, respelled.size(), out);
  }

  private boolean parseIso(byte[] bytes, int from, int to, Bytes out) {
    if (to - from < DATE_BYTES || bytes[from + 4] != '-' || bytes[from + 7] != '-') {
      return parseTime(bytes, from, to, false, 0, out);
    }
    int century = twoDigits(bytes, from, to);
    int years = twoDigits(bytes, from + 2, to);
    int month = twoDigits(bytes, from + 5, to);
    int day = twoDigits(bytes, from + 8, to);
    int year = 100 * century + years;
    if ((century | years) < 0
        || month < 1
        || month > 12
        || day < 1
        || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
      return false;
    }
    int at = from + DATE_BYTES;
    if (at == to) {
      writeDay(LocalDate.of(year, month, day), zone, out);
      return true;
    }
    return (bytes[at] == 'T' || bytes[at] == 't' || bytes[at] == ' ')
        && parseTime(bytes, at + 1, to, true, epochDay(year, month, day) * SECONDS_PER_DAY, out);
  }

  /**
   * Returns what {@link LocalDate#toEpochDay} does, with no branch on the month, which unsorted
   * rows make unpredictable. Years count from March, so that a leap day comes last.
   */
  static long epochDay(int year, int month, int day) {
    int beforeMarch = (month - 3) >>> 31;
    int years = year + CYCLE_YEARS - beforeMarch;
    int leapDays = years / 4 - years / 100 + years / CYCLE_YEARS;
    // From March on, the lengths of months repeat every five months, which have 153 days.
    int daysBeforeMonth = (153 * (month - 3 + 12 * beforeMarch) + 2) / 5;
    return 365L * years + leapDays + daysBeforeMonth + day - DAYS_TO_EPOCH;
  }

  private boolean parseTime(
      byte[] bytes, int from, int to, boolean dated, long midnight, Bytes out) {
    // Spreadsheets write 9:30.
    int colon = to - from > 1 && bytes[from + 1] == ':' ? from + 1 : from + 2;
    int hour =
        colon == from + 1 && NumberParser.isDigit(bytes[from])
            ? bytes[from] - '0'
            : twoDigits(bytes, from, to);
    int minute = hour >= 0 && bytes[colon] == ':' ? twoDigits(bytes, colon + 1, to) : -1;
    int second = 0;
    long fraction = 0;
    int at = colon + 3;
    if (at < to && bytes[at] == ':') {
      second = twoDigits(bytes, at + 1, to);
      at += 3;
      if (at + 1 < to
          && (bytes[at] == '.' || bytes[at] == ',')
          && NumberParser.isDigit(bytes[at + 1])) {
        int end = NumberParser.fractionEnd(bytes, at + 1, to);
        fraction = NumberParser.fraction(bytes, at + 1, end);
        at = end;
      }
    }
    long seconds = hour * 3_600L + minute * 60L + second;
    // ISO allows 24:00 for the end of a day.
    if ((hour | minute | second) < 0
        || minute > 59
        || second > 59
        || seconds + (fraction > 0 ? 1 : 0) > SECONDS_PER_DAY) {
      return false;
    }
    long offset =
        at == to
            ? NO_OFFSET
            : dated ? offset(bytes, bytes[at] == ' ' ? at + 1 : at, to) : MALFORMED;
    if (offset == MALFORMED) {
      return false;
    }
    if (offset != NO_OFFSET) {
      SortValue.write(ValueKind.INSTANT, midnight + seconds - offset, fraction, out);
    } else if (dated) {
      writeLocal(midnight + seconds, fraction, zone, out);
    } else {
      SortValue.write(ValueKind.TIME_OF_DAY, seconds, fraction, out);
    }
    return true;
  }

  /**
   * Returns the seconds of the offset that ends an instant's text, or 0 if it ends in a name for
   * UTC.
   */
  static int finalOffset(byte[] bytes, int from, int to) {
    int sign = to - 1;
    while (sign > from && (bytes[sign] == ':' || NumberParser.isDigit(bytes[sign]))) {
      sign--;
    }
    long offset = offset(bytes, sign, to);
    return offset == MALFORMED ? 0 : (int) offset;
  }

  /**
   * Returns the seconds of Z, UTC, +01, +0100 or +01:00, or of +00:09:21, as PostgreSQL writes the
   * local times of old.
   */
  private static long offset(byte[] bytes, int from, int to) {
    int length = to - from;
    if ((length == 1 && (bytes[from] | ' ') == 'z')
        || (length == 3
            && bytes[from] == 'U'
            && bytes[from + 1] == 'T'
            && bytes[from + 2] == 'C')) {
      return 0;
    }
    if (length == "+00:09:21".length() && bytes[to - 3] == ':') {
      long minutes = offset(bytes, from, to - 3);
      int seconds = twoDigits(bytes, to - 2, to);
      return minutes == MALFORMED || seconds < 0 || seconds > 59
          ? MALFORMED
          : minutes + (bytes[from] == '-' ? -seconds : seconds);
    }
    int hours = twoDigits(bytes, from + 1, to);
    int minutes =
        length == 3
            ? 0
            : length == 5 || (length == 6 && bytes[from + 3] == ':')
                ? twoDigits(bytes, to - 2, to)
                : -1;
    if ((hours | minutes) < 0
        || hours > 18
        || minutes > 59
        || (bytes[from] != '+' && bytes[from] != '-')) {
      return MALFORMED;
    }
    return (bytes[from] == '-' ? -60L : 60L) * (60 * hours + minutes);
  }

  private static int twoDigits(byte[] bytes, int at, int to) {
    return at + 1 < to && NumberParser.isDigit(bytes[at]) && NumberParser.isDigit(bytes[at + 1])
        ? 10 * (bytes[at] - '0') + (bytes[at + 1] - '0')
        : -1;
  }

  private void writeDay(LocalDate date, @Nullable ZoneId place, Bytes out) {
    LocalDate next = toEndOfDay ? date.plusDays(1) : date;
    long midnight =
        place == null
            ? next.toEpochDay() * SECONDS_PER_DAY
            : next.atStartOfDay(place).toEpochSecond();
    // No time has more digits than a fraction holds, so none lies between this and midnight.
    SortValue.write(
        place == null ? ValueKind.ZONELESS : ValueKind.INSTANT,
        toEndOfDay ? midnight - 1 : midnight,
        toEndOfDay ? SortValue.ONE - 1 : 0,
        out);
  }

  private static void writeLocal(long seconds, long fraction, @Nullable ZoneId zone, Bytes out) {
    if (zone == null) {
      SortValue.write(ValueKind.ZONELESS, seconds, fraction, out);
    } else {
      int offset =
          Clocks.offset(LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC), zone)
              .getTotalSeconds();
      SortValue.write(ValueKind.INSTANT, seconds - offset, fraction, out);
    }
  }

  /** Reads a date in the pattern of its input, with the time and the zone that this names. */
  boolean parse(String text, Dates pattern, Bytes out) {
    TemporalAccessor parsed = pattern.parse(text);
    if (parsed == null) {
      return false;
    }
    LocalDate date = LocalDate.from(parsed);
    LocalTime time = parsed.query(TemporalQueries.localTime());
    ZoneId place = Dates.zoneOf(parsed, zone);
    if (time == null) {
      writeDay(date, place, out);
    } else {
      writeLocal(
          date.toEpochSecond(time, ZoneOffset.UTC),
          time.get(ChronoField.NANO_OF_SECOND) * 1_000_000_000L,
          place,
          out);
    }
    return true;
  }
}
