package dev.joist.kernel.key;

import static java.util.Objects.requireNonNullElse;

import dev.joist.kernel.row.BadValueException;
import dev.joist.words.Phrases;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads real dates in one pattern. Threads may share one. */
public final class Dates {
  private static final Pattern LITERAL = Pattern.compile("'[^']*'");

  /** Quoted text, a run of one letter, or any other character. */
  private static final Pattern TOKEN = Pattern.compile("(?s)(?:'[^']*')+|([A-Za-z])\\1*|.");

  /** The fields that may lack their leading zero, where separators show how long they are. */
  private static final Map<String, ChronoField> PADDED_FIELDS =
      Map.of(
          "dd", ChronoField.DAY_OF_MONTH,
          "MM", ChronoField.MONTH_OF_YEAR,
          "HH", ChronoField.HOUR_OF_DAY,
          "hh", ChronoField.CLOCK_HOUR_OF_AMPM);

  /** Two digits name one of the hundred years from this one on, as in POSIX. */
  private static final int FIRST_SHORT_YEAR = 1969;

  private static final Map<String, String> SWAPS =
      Map.of("d", "M", "dd", "MM", "M", "d", "MM", "dd");

  private final String pattern;
  private final DateTimeFormatter formatter;

  public Dates(String pattern) {
    this.pattern = pattern;
    formatter =
        builder(pattern)
            // Strict resolving, which refuses 31 February, needs an era to go with yyyy.
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(Locale.US)
            .withResolverStyle(ResolverStyle.STRICT);
  }

  private static DateTimeFormatterBuilder builder(String pattern) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    List<String> tokens = tokens(pattern);
    boolean hasHalfDays = hasLetter(pattern, "aB");
    StringBuilder usual = new StringBuilder();
    for (int at = 0; at < tokens.size(); at++) {
      String token = tokens.get(at);
      // Without AM or PM, whoever writes hh means the hour of the day.
      if (!hasHalfDays && isField(token)) {
        token = token.replace('h', 'H').replace('K', 'H');
      }
      ChronoField padded = PADDED_FIELDS.get(token);
      if (padded != null && !touchesField(tokens, at, -1) && !touchesField(tokens, at, 1)) {
        flush(usual, builder).appendValue(padded, 1, 2, SignStyle.NOT_NEGATIVE);
      } else if (token.equals("yy") || token.equals("uu")) {
        ChronoField year = token.equals("yy") ? ChronoField.YEAR_OF_ERA : ChronoField.YEAR;
        flush(usual, builder).appendValueReduced(year, 2, 2, FIRST_SHORT_YEAR);
      } else {
        usual.append(token);
      }
    }
    return flush(usual, builder);
  }

  private static List<String> tokens(String pattern) {
    return TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
  }

  private static boolean isField(String token) {
    return token.charAt(0) < 0x80 && Character.isLetter(token.charAt(0));
  }

  /** Returns whether the token before or after one is a field. Brackets separate nothing. */
  private static boolean touchesField(List<String> tokens, int index, int direction) {
    for (int at = index + direction; at >= 0 && at < tokens.size(); at += direction) {
      if (!"[]".contains(tokens.get(at))) {
        return isField(tokens.get(at));
      }
    }
    return false;
  }

  private static DateTimeFormatterBuilder flush(
      StringBuilder pattern, DateTimeFormatterBuilder into) {
    into.appendPattern(pattern.toString());
    pattern.setLength(0);
    return into;
  }

  /** Returns whether a pattern names a time of day. */
  public static boolean hasTime(String pattern) {
    return hasLetter(pattern, "aBhKkHmsSAnN");
  }

  /** Returns whether a pattern names a zone or an offset. */
  public static boolean hasZone(String pattern) {
    return hasLetter(pattern, "VvzOXxZ");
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
    if (!sample.toString().equals(dates.toKey(written, null)) || dayOfYearWithMonth) {
      throw new IllegalArgumentException("it must give a year (yyyy), a month (MM) and a day (dd)");
    }
  }

  /**
   * Returns a date's key, which is spelled as a typed value is, or null if the text is no date.
   *
   * @param times null for the day alone
   */
  @Nullable String toKey(String text, KeyRule.@Nullable TimeKeys times) {
    TemporalAccessor parsed = parse(text);
    if (parsed == null) {
      return null;
    }
    if (times == null) {
      return LocalDate.from(parsed).toString();
    }
    LocalDateTime time = localTime(parsed);
    ZoneId zone = zoneOf(parsed, times.zone());
    return zone == null ? withSeconds(time) : time.atZone(zone).toInstant().toString();
  }

  /** Returns a parsed date's time, or else its midnight. */
  public static LocalDateTime localTime(TemporalAccessor parsed) {
    return LocalDate.from(parsed)
        .atTime(requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
  }

  private static String withSeconds(LocalDateTime time) {
    return time + (time.getSecond() == 0 && time.getNano() == 0 ? ":00" : "");
  }

  /** Returns a real date, with any time and zone, or null if the text is none. */
  public @Nullable TemporalAccessor parse(String text) {
    // This way of parsing seldom throws. Exceptions are slow, and a column may hold no date at all.
    ParsePosition position = new ParsePosition(0);
    try {
      return formatter.toFormat().parseObject(text, position) instanceof TemporalAccessor parsed
              && position.getIndex() == text.length()
              && parsed.isSupported(ChronoField.EPOCH_DAY)
          ? parsed
          : null;
    } catch (DateTimeException impossibleOffset) {
      return null;
    }
  }

  /** Returns whether the pattern is like yyyyMMdd. */
  boolean isDigitsFromYear() {
    return pattern.startsWith("yyMM") || pattern.startsWith("yyyyMM");
  }

  /**
   * Ends the run if a value is a date only with its day and month swapped. The other dates of its
   * column are then being misread wherever the day is 12 or less.
   */
  public void refuseSwapped(String value, String column, String input) {
    if (!hasDayForMonth(value)) {
      return;
    }
    String swapped =
        tokens(pattern).stream()
            .map(token -> SWAPS.getOrDefault(token, token))
            .collect(Collectors.joining());
    if (new Dates(swapped).parse(value) != null) {
      throw BadValueException.endingRun(
          "%s in column %s fits %s only with day and month swapped, so other rows may be misread"
              .formatted(Phrases.quoted(value), Phrases.quoted(column), pattern),
          "If all that input's dates are written so, use "
              + option(input, swapped)
              + ". If they are mixed, export them again in one form.");
    }
  }

  private boolean hasDayForMonth(String value) {
    ParsePosition position = new ParsePosition(0);
    try {
      TemporalAccessor fields = formatter.parseUnresolved(value, position);
      return fields != null
          && position.getIndex() == value.length()
          && fields.isSupported(ChronoField.MONTH_OF_YEAR)
          && fields.isSupported(ChronoField.DAY_OF_MONTH)
          && fields.getLong(ChronoField.MONTH_OF_YEAR) > 12
          && fields.getLong(ChronoField.DAY_OF_MONTH) <= 12;
    } catch (DateTimeException impossibleOffset) {
      return false;
    }
  }

  /** Returns the offset or the zone that a parsed date names, or else another. */
  public static @Nullable ZoneId zoneOf(TemporalAccessor parsed, @Nullable ZoneId otherwise) {
    ZoneId offset = parsed.query(TemporalQueries.offset());
    ZoneId own = offset == null ? parsed.query(TemporalQueries.zone()) : offset;
    return own == null ? otherwise : own;
  }

  /** Returns the option that gives an input a pattern, ready for a command or a job file. */
  public static String option(String input, String pattern) {
    String quoted = pattern.contains("'") ? '"' + pattern + '"' : "'" + pattern + "'";
    return input.equals("left") || input.equals("right")
        ? "--" + input + "-date-format " + quoted
        : "{date-format: " + quoted + "} in input " + input;
  }

  /** Returns those of some patterns that read a text. */
  public static List<String> fitting(List<String> patterns, String text) {
    return patterns.stream().filter(pattern -> new Dates(pattern).parse(text) != null).toList();
  }
}
