package dev.joist.kernel.value;

import dev.joist.kernel.row.Swar;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/**
 * Rebases times from the hybrid calendar of {@link GregorianCalendar}, which is Julian before 1582
 * and lacks time zone offsets before 1900. Each becomes the ISO 8601 time with the same date and
 * clock reading, as in Spark 3.
 */
public final class HybridCalendar {
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final long FIRST_UNCHANGED_SECOND =
      Instant.parse("1900-01-01T00:00:00Z").getEpochSecond();
  private static final long MILLIS_PER_DAY = 86_400_000;

  private HybridCalendar() {}

  public static Conversion ofDates() {
    GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
    return (bytes, from, to, out) -> {
      int days = Swar.getInt(bytes, from);
      out.addInt(
          days >= FIRST_GREGORIAN_DAY || days <= -Integer.MAX_VALUE
              ? days
              : (int) reading(days * MILLIS_PER_DAY, calendar).toLocalDate().toEpochDay());
    };
  }

  /**
   * Returns the conversion of instants that have {@code digits} fractional digits, and were written
   * in {@code zone}.
   */
  public static Conversion ofInstants(int digits, String zone) {
    GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone));
    long perSecond = Digits.powerOfTen(digits);
    return (bytes, from, to, out) -> {
      long ticks = Swar.word(bytes, from);
      long seconds = Math.floorDiv(ticks, perSecond);
      if (seconds < FIRST_UNCHANGED_SECOND && ticks > -Long.MAX_VALUE) {
        long meant =
            reading(seconds * 1_000, calendar)
                .atZone(calendar.getTimeZone().toZoneId())
                .toEpochSecond();
        ticks += (meant - seconds) * perSecond;
      }
      out.addLong(ticks);
    };
  }

  /**
   * Returns the date and clock reading of an instant in the hybrid calendar. A leap day that only
   * the Julian calendar has becomes 1 March.
   */
  private static LocalDateTime reading(long millis, GregorianCalendar calendar) {
    calendar.setTimeInMillis(millis);
    int year = calendar.get(Calendar.YEAR);
    return LocalDate.of(
            calendar.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
            calendar.get(Calendar.MONTH) + 1,
            1)
        .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            calendar.get(Calendar.HOUR_OF_DAY),
            calendar.get(Calendar.MINUTE),
            calendar.get(Calendar.SECOND));
  }
}
