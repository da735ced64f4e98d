package dev.joist.format.xlsx;

import dev.joist.kernel.compare.ValueKind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes cells of dates and times. A cell's format also records how its ISO text was spelled, so
 * that {@link #respell} can give that text back.
 */
final class Moments {
  private static final Pattern ISO =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:([T ])\\d\\d:\\d\\d(:\\d\\d(?:\\.(\\d{1,3}))?)?)?");
  private static final String DATE = "yyyy\\-mm\\-dd";
  private static final String TIME = "hh:mm:ss";
  private static final String MILLISECONDS = ".000";

  /**
   * This and {@link #FOR_SPACE} both display a space. They record whether the ISO text had a T or a
   * space before its time.
   */
  private static final String FOR_T = "\\ ";

  private static final String FOR_SPACE = "\" \"";
  private static final String UTC = "\"Z\"";
  private static final int DATE_CHARS = 10;
  private static final int LAST_YEAR = 9_999;

  private Moments() {}

  /**
   * Returns the cell for an ISO date or timestamp. It is a text cell if the text is neither, or is
   * outside the range of a cell.
   */
  static WrittenCell ofIso(String text) {
    Matcher parts = ISO.matcher(text);
    if (!parts.matches()) {
      return WrittenCell.text(text);
    }
    try {
      if (parts.group(1) == null) {
        return cell(LocalDate.parse(text).atStartOfDay(), DATE, text);
      }
      String format =
          DATE
              + (parts.group(1).equals("T") ? FOR_T : FOR_SPACE)
              + (parts.group(2) == null ? "hh:mm" : TIME)
              + (parts.group(3) == null ? "" : "." + "0".repeat(parts.group(3).length()));
      return cell(LocalDateTime.parse(text.replace(' ', 'T')), format, text);
    } catch (DateTimeException noSuchDay) {
      return WrittenCell.text(text);
    }
  }

  /** Returns the cell of a time that was read from this text, in whatever spelling. */
  static WrittenCell of(ValueKind kind, long epochMillis, String text) {
    String time = TIME + (epochMillis % 1_000 == 0 ? "" : MILLISECONDS);
    if (kind == ValueKind.TIME_OF_DAY) {
      return epochMillis < NumberFormat.MILLIS_PER_DAY
          ? serial(epochMillis, time)
          : WrittenCell.text(text);
    }
    LocalDateTime moment =
        LocalDateTime.ofInstant(Instant.ofEpochMilli(epochMillis), ZoneOffset.UTC);
    if (kind == ValueKind.INSTANT) {
      return cell(moment, DATE + FOR_T + time + UTC, text);
    }
    return cell(
        moment,
        epochMillis % NumberFormat.MILLIS_PER_DAY == 0 && !text.contains(":")
            ? DATE
            : DATE + FOR_T + time,
        text);
  }

  private static WrittenCell cell(LocalDateTime moment, String format, String text) {
    long millis = Duration.between(NumberFormat.EPOCH.atStartOfDay(), moment).toMillis();
    return millis < NumberFormat.FIRST_TRUE_DAY * NumberFormat.MILLIS_PER_DAY
            || moment.getYear() > LAST_YEAR
        ? WrittenCell.text(text)
        : serial(millis, format);
  }

  private static WrittenCell serial(long millis, String format) {
    String days =
        BigDecimal.valueOf(millis / (double) NumberFormat.MILLIS_PER_DAY)
            .stripTrailingZeros()
            .toPlainString();
    return new WrittenCell(WrittenCell.Kind.MOMENT, days, format, width(format));
  }

  private static int width(String format) {
    return (int) format.chars().filter(code -> code != '\\' && code != '"').count();
  }

  /** Returns a timestamp as it was spelled when it was given this format. */
  static String respell(String timestamp, String format) {
    String local = format.replace(UTC, "");
    if (!local.startsWith(DATE) || width(local) <= DATE_CHARS) {
      return timestamp;
    }
    String full = timestamp.contains(".") ? timestamp : timestamp + MILLISECONDS;
    String shown = full.substring(0, Math.min(full.length(), width(local)));
    return (format.contains(FOR_SPACE) ? shown.replace('T', ' ') : shown)
        + (format.endsWith(UTC) ? "Z" : "");
  }
}
