package dev.joist.kernel.key;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads real dates in one pattern. Threads may share one. */
public final class Dates {
  private static final Pattern LITERAL = Pattern.compile("'[^']*'");
  private static final Pattern LITERAL_OR_HALF_DAY_HOUR = Pattern.compile("'[^']*'|[hK]");

  private final DateTimeFormatter formatter;

  public Dates(String pattern) {
    formatter =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern(withUsableHours(pattern))
            // Strict resolving, which refuses 31 February, needs an era to go with yyyy.
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(Locale.US)
            .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Without AM or PM, whoever writes hh means the hour of the day. */
  private static String withUsableHours(String pattern) {
    return hasLetter(pattern, "aB")
        ? pattern
        : LITERAL_OR_HALF_DAY_HOUR
            .matcher(pattern)
            .replaceAll(found -> found.group().length() == 1 ? "H" : "$0");
  }

  /** Returns whether a pattern names a time of day, which keys lose. */
  public static boolean hasTime(String pattern) {
    return hasLetter(pattern, "aBhKkHmsSAnN");
  }

  private static boolean hasLetter(String pattern, String letters) {
    return LITERAL
        .matcher(pattern)
        .replaceAll("")
        .chars()
        .anyMatch(letter -> letters.indexOf(letter) >= 0);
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
    TemporalAccessor parsed = parse(text);
    return parsed == null ? text : LocalDate.from(parsed).toString();
  }

  /** Returns a real date, with any time and zone, or null if the text is none. */
  public @Nullable TemporalAccessor parse(String text) {
    // Exceptions are slow, and a column may hold no date at all.
    ParsePosition position = new ParsePosition(0);
    try {
      if (formatter.parseUnresolved(text, position) == null
          || position.getIndex() < text.length()) {
        return null;
      }
      TemporalAccessor parsed = formatter.parse(text);
      return parsed.isSupported(ChronoField.EPOCH_DAY) ? parsed : null;
    } catch (DateTimeException notADate) {
      return null;
    }
  }
}
