package dev.joist.kernel.key;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A text that looks like a date, with or without a time, and the ways in which it can be read. */
public final class DateText {
  private static final int MAX_LENGTH = 64;
  private static final int SHORT_NAME = 3;
  private static final String WEEKDAYS = "mon|tue|wed|thu|fri|sat|sun";
  private static final String NAME =
      "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+";
  private static final String GAP = "((?:st|nd|rd|th)?(?:[-/., ] ?)?)";

  /** Its first five groups after the weekday are the three fields and what stands between them. */
  private static final Pattern SPELLED =
      Pattern.compile(
          "(?:(?<weekday>(?:"
              + WEEKDAYS
              + ")[a-z]{0,6})(?<comma>,? ))?"
              + ("(\\d{1,4}+|"
                  + NAME
                  + ")"
                  + GAP
                  + "(\\d{1,2}+|"
                  + NAME
                  + ")"
                  + GAP
                  + "(\\d{1,4}+)")
              + "(?:(?<before>T|:|,? {1,2}| at )(?<hour>\\d{1,2}):(?<minute>\\d\\d)"
              + "(?<second>:\\d\\d(?:[.,]\\d{1,9})?)?(?<half>[ \\u202F]?[AP]M)?"
              + "(?:(?<space> ?)(?<zone>Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?))?)?",
          Pattern.CASE_INSENSITIVE);

  /** The sequence of the year, month and day fields. */
  private enum FieldSequence {
    YEAR_FIRST(0, 1, 2),
    DAY_FIRST(2, 1, 0),
    MONTH_FIRST(2, 0, 1);

    private final int year;
    private final int month;
    private final int day;

    FieldSequence(int year, int month, int day) {
      this.year = year;
      this.month = month;
      this.day = day;
    }
  }

  private final Matcher parts;

  private DateText(Matcher parts) {
    this.parts = parts;
  }

  /** Returns false, without making a string, for most values that look like no date. */
  public static boolean mayBe(byte[] bytes, int from, int to) {
    if (to - from < "1/1/24".length() || to - from > MAX_LENGTH) {
      return false;
    }
    int digits = 0;
    while (from + digits < to && Character.isDigit(bytes[from + digits])) {
      digits++;
    }
    if (digits > 0) {
      return digits <= 4 || (digits == "yyyyMMdd".length() && bytes[from] <= '2');
    }
    return Character.isLetter(bytes[from])
        && Character.isLetter(bytes[from + 1])
        && Character.isLetter(bytes[from + 2])
        && "jfmasondtw".indexOf(bytes[from] | ' ') >= 0
        && (Character.isDigit(bytes[to - 1]) || to - from > "Jan 1 24 1:00".length());
  }

  /** Returns null for a text that looks like no date. */
  public static @Nullable DateText of(String text) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    Matcher parts = SPELLED.matcher(text);
    return parts.matches() ? new DateText(parts) : null;
  }

  private String field(int place) {
    return parts.group(3 + 2 * place);
  }

  private String gapAfter(int place) {
    return parts.group(4 + 2 * place);
  }

  private @Nullable String part(String name) {
    return parts.group(name);
  }

  /**
   * Returns its ISO form, if its spelling alone shows which field is which: the year has four
   * digits, and it comes first or the month is named. A day over 12 is not used as evidence,
   * because other values in the same column would still be ambiguous.
   */
  public @Nullable String iso() {
    for (FieldSequence order : FieldSequence.values()) {
      LocalDate date = isCompact() ? null : read(order);
      if (date != null
          && field(order.year).length() == 4
          && (order == FieldSequence.YEAR_FIRST || isName(field(order.month)))) {
        return withTime(date);
      }
    }
    return null;
  }

  private @Nullable String withTime(LocalDate date) {
    String written = part("hour");
    if (written == null) {
      return date.toString();
    }
    int hour = Integer.parseInt(written);
    String half = part("half");
    if (half != null) {
      if (hour > 12) {
        return null;
      }
      hour = hour % 12 + (Character.toUpperCase(half.charAt(half.length() - 2)) == 'P' ? 12 : 0);
    }
    String zone = requireNonNullElse(part("zone"), "");
    return date
        + (hour < 10 ? "T0" : "T")
        + hour
        + ":"
        + part("minute")
        + requireNonNullElse(part("second"), "")
        + (isName(zone) ? "Z" : zone);
  }

  private @Nullable LocalDate read(FieldSequence order) {
    String year = field(order.year);
    String day = field(order.day);
    int month = month(field(order.month));
    if (isName(year)
        || isName(day)
        || year.length() % 2 != 0
        || day.length() > 2
        || month < 1
        || month > 12
        || !(isCompact() || isName(field(order.month)) || hasEqualSeparators())) {
      return null;
    }
    // A two-digit year needs no century here: it only decides whether 29 February exists.
    int number = Integer.parseInt(year);
    int dayOfMonth = Integer.parseInt(day);
    return dayOfMonth >= 1 && dayOfMonth <= Month.of(month).length(Year.isLeap(number))
        ? LocalDate.of(number, month, dayOfMonth)
        : null;
  }

  /** Returns whether it is like 20240309, which may as well be a number. */
  private boolean isCompact() {
    return gapAfter(0).isEmpty()
        && gapAfter(1).isEmpty()
        && (field(0).startsWith("19") || field(0).startsWith("20"))
        && field(0).length() == 4
        && field(1).length() == 2
        && field(2).length() == 2;
  }

  /** Returns whether a day or a month is written like 01. */
  public boolean hasLeadingZero() {
    return daysAndMonths().anyMatch(field -> field.length() == 2 && field.charAt(0) == '0');
  }

  /** Returns whether a day or a month is written like 1. */
  public boolean hasSingleDigit() {
    return daysAndMonths().anyMatch(field -> field.length() == 1);
  }

  private Stream<String> daysAndMonths() {
    return Stream.of(field(1), field(field(0).length() == 4 ? 2 : 0));
  }

  private boolean hasEqualSeparators() {
    String gap = gapAfter(0);
    return gap.equals(gapAfter(1)) && !gap.isEmpty() && "-/.".indexOf(gap.charAt(0)) >= 0;
  }

  /** Returns 0 for what is no month. */
  private static int month(String field) {
    if (!isName(field)) {
      return field.length() > 2 ? 0 : Integer.parseInt(field);
    }
    String name = field.toUpperCase(Locale.ROOT);
    for (Month month : Month.values()) {
      if (month.name().startsWith(name)) {
        return month.getValue();
      }
    }
    return 0;
  }

  private static boolean isName(String field) {
    return !field.isEmpty() && Character.isLetter(field.charAt(0));
  }

  /**
   * Returns a pattern for each arrangement of its fields that gives a real date, the usual ones
   * first.
   */
  public List<String> patterns() {
    List<String> patterns = new ArrayList<>();
    for (FieldSequence order :
        List.of(FieldSequence.DAY_FIRST, FieldSequence.MONTH_FIRST, FieldSequence.YEAR_FIRST)) {
      if (read(order) != null) {
        patterns.add(datePattern(order) + timePattern());
      }
    }
    return patterns;
  }

  private String datePattern(FieldSequence order) {
    StringBuilder pattern = new StringBuilder();
    String weekday = part("weekday");
    if (weekday != null) {
      pattern.append(weekday.length() > SHORT_NAME ? "EEEE" : "EEE").append(part("comma"));
    }
    for (int place = 0; place < 3; place++) {
      String field = field(place);
      if (place == order.month) {
        pattern.append(!isName(field) ? "MM" : field.length() > SHORT_NAME ? "MMMM" : "MMM");
      } else {
        pattern.append(place == order.day ? "dd" : "y".repeat(field.length()));
      }
      String gap = place < 2 ? gapAfter(place) : "";
      pattern.append(isName(gap) ? "['st']['nd']['rd']['th']" + gap.substring(2) : gap);
    }
    return pattern.toString();
  }

  private String timePattern() {
    String before = part("before");
    if (before == null) {
      return "";
    }
    String second = requireNonNullElse(part("second"), "");
    String half = part("half");
    String zone = part("zone");
    return (isName(before.strip()) ? "'" + before + "'" : before)
        + (half == null ? "HH:mm" : "hh:mm")
        + (second.isEmpty() ? "" : ":ss")
        + (second.length() > 3 ? second.charAt(3) + "S".repeat(second.length() - 4) : "")
        + (half == null ? "" : half.substring(0, half.length() - 2) + "a")
        + (zone == null ? "" : part("space") + zonePattern(zone));
  }

  private static String zonePattern(String zone) {
    return switch (zone.length()) {
      case 3 -> isName(zone) ? "z" : "X";
      case 5 -> "XX";
      default -> "XXX";
    };
  }
}
