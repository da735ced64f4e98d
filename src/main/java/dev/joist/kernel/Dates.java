package dev.joist.kernel;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Turns real dates in one pattern into ISO dates. */
public final class Dates {
  private final DateTimeFormatter formatter;

  Dates(String pattern) {
    formatter =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern(pattern)
            // Strict resolving, which refuses 31 February, needs an era to go with yyyy.
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(Locale.US)
            .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Throws {@link IllegalArgumentException} unless the pattern has a year, a month and a day. */
  public static void check(String pattern) {
    Dates dates = new Dates(pattern);
    LocalDate sample = LocalDate.of(2013, 11, 27);
    String written = dates.formatter.format(sample.atStartOfDay(ZoneOffset.UTC));
    // D is the day of the year, which would pass for the day of the month all through January.
    boolean dayOfYearWithMonth = pattern.contains("D") && pattern.contains("M");
    if (!dates.toIso(written).equals(sample.toString()) || dayOfYearWithMonth) {
      throw new IllegalArgumentException("it must give a year (yyyy), a month (MM) and a day (dd)");
    }
  }

  /** The ISO form of a date, or the text itself if it is none. */
  String toIso(String text) {
    // Exceptions are slow, and a column may hold no date at all.
    ParsePosition position = new ParsePosition(0);
    try {
      if (formatter.parseUnresolved(text, position) == null
          || position.getIndex() < text.length()) {
        return text;
      }
      return formatter.parse(text, LocalDate::from).toString();
    } catch (DateTimeException notADate) {
      return text;
    }
  }
}
