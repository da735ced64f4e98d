package dev.joist.expr.value;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A length of time. Months and days are kept apart, since their lengths depend on where they begin.
 */
public record SqlInterval(long months, long days, Duration time) {
  private static final int DAYS_PER_MONTH = 30;
  private static final Pattern PART =
      Pattern.compile(
          " *([-+]?)(?:(\\d{1,12}):(\\d\\d)(?::(\\d\\d(?:\\.\\d{1,9})?))?|(\\d{1,12}(?:\\.\\d{1,9})?) *([a-z]+)) *");

  public static SqlInterval of(Duration time) {
    return new SqlInterval(0, 0, time);
  }

  /** Reads a text such as {@code 3 days} or {@code 1 mon 02:30:00}, as PostgreSQL writes it. */
  public static Optional<SqlInterval> parse(String text) {
    Matcher part = PART.matcher(text.toLowerCase(Locale.ROOT));
    SqlInterval sum = of(Duration.ZERO);
    do {
      SqlInterval next =
          !part.lookingAt()
              ? null
              : part.group(2) == null
                  ? ofUnit(new BigDecimal(part.group(5)), part.group(6))
                  : of(
                      Duration.ofHours(Long.parseLong(part.group(2)))
                          .plusMinutes(Long.parseLong(part.group(3)))
                          .plus(
                              seconds(
                                  new BigDecimal(requireNonNullElse(part.group(4), "0")), "1")));
      if (next == null) {
        return Optional.empty();
      }
      sum = sum.plus(part.group(1).equals("-") ? next.times(-1) : next);
      part.region(part.end(), part.regionEnd());
    } while (part.regionStart() < part.regionEnd());
    return Optional.of(sum);
  }

  private static @Nullable SqlInterval ofUnit(BigDecimal count, String unit) {
    SqlInterval calendar =
        switch (unit) {
          case "year", "years" -> new SqlInterval(12, 0, Duration.ZERO);
          case "month", "months", "mon", "mons" -> new SqlInterval(1, 0, Duration.ZERO);
          case "week", "weeks" -> new SqlInterval(0, 7, Duration.ZERO);
          case "day", "days", "d" -> new SqlInterval(0, 1, Duration.ZERO);
          default -> null;
        };
    if (calendar != null) {
      return count.scale() > 0 ? null : calendar.times(count.longValue());
    }
    return switch (unit) {
      case "hour", "hours", "h" -> of(seconds(count, "3600"));
      case "minute", "minutes", "min", "mins", "m" -> of(seconds(count, "60"));
      case "second", "seconds", "sec", "secs", "s" -> of(seconds(count, "1"));
      case "millisecond", "milliseconds", "ms" -> of(seconds(count, "0.001"));
      case "microsecond", "microseconds", "us" -> of(seconds(count, "0.000001"));
      default -> null;
    };
  }

  private static Duration seconds(BigDecimal count, String secondsPerUnit) {
    BigDecimal seconds = count.multiply(new BigDecimal(secondsPerUnit));
    return Duration.ofSeconds(
        seconds.longValue(), seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
  }

  public SqlInterval plus(SqlInterval other) {
    return new SqlInterval(
        Math.addExact(months, other.months),
        Math.addExact(days, other.days),
        time.plus(other.time));
  }

  public SqlInterval times(long factor) {
    return new SqlInterval(
        Math.multiplyExact(months, factor),
        Math.multiplyExact(days, factor),
        time.multipliedBy(factor));
  }

  /** Returns the length by which SQL compares it, with 30 days to a month. */
  public Duration length() {
    return time.plusDays(days).plusDays(Math.multiplyExact(months, DAYS_PER_MONTH));
  }
}
