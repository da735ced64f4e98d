package dev.joist.source.delta;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joist.kernel.type.ColumnType;
import dev.joist.source.lake.Constant;
import dev.joist.table.RowGroup;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values that a Delta log spells as text: those of partitions, and the bounds of columns.
 */
final class LoggedValues {
  /** Sorts after any character. */
  private static final String GREATEST = Character.toString(Character.MAX_CODE_POINT);

  private LoggedValues() {}

  /** Returns a partition's value. By the protocol, an empty text is null. */
  static Constant ofPartition(ColumnType type, @Nullable String text) {
    return text == null || text.isEmpty() ? Constant.NULL : Constant.of(type, parse(type, text));
  }

  private static Object parse(ColumnType type, String text) {
    if (type instanceof ColumnType.Int) {
      return Long.parseLong(text);
    }
    if (type instanceof ColumnType.Decimal) {
      return new BigDecimal(text);
    }
    if (type instanceof ColumnType.Floating floating) {
      String spelled = text.replaceFirst("inf$", "Infinity");
      return floating.bits() == Float.SIZE
          ? Float.parseFloat(spelled)
          : Double.parseDouble(spelled);
    }
    if (type instanceof ColumnType.Timestamp) {
      return micros(text);
    }
    if (type == ColumnType.Simple.DATE) {
      return LocalDate.parse(text).toEpochDay();
    }
    return type == ColumnType.Simple.BOOLEAN ? Boolean.parseBoolean(text) : text;
  }

  /**
   * The log does not say in which zone a time without an offset is. Like the kernel, this takes
   * UTC.
   */
  private static long micros(String text) {
    TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parse(text.replace(' ', 'T'));
    LocalDateTime clock = LocalDateTime.from(time);
    return clock.toEpochSecond(
                requireNonNullElse(time.query(TemporalQueries.offset()), ZoneOffset.UTC))
            * 1_000_000
        + clock.get(ChronoField.MICRO_OF_SECOND);
  }

  /**
   * Returns bounds that hold a column's values, given its statistics. Those of decimals are not
   * trusted, since some writers pass them through a float.
   */
  static Optional<RowGroup.Bounds> bounds(ColumnType type, JsonNode least, JsonNode greatest) {
    if (type instanceof ColumnType.Int && least.isIntegralNumber() && greatest.isIntegralNumber()) {
      return Optional.of(Constant.between(type, least.longValue(), greatest.longValue()));
    }
    if (!least.isTextual() || !greatest.isTextual()) {
      return Optional.empty();
    }
    if (type == ColumnType.Simple.TEXT) {
      // A long text is cut, and may get a last character that is less than the one that it
      // replaced.
      return Optional.of(
          Constant.between(
              type,
              least.textValue(),
              greatest.textValue().replaceFirst("[\\x{7F}\\x{FFFD}]\\z", "") + GREATEST));
    }
    try {
      if (type instanceof ColumnType.Timestamp) {
        // These are cut to milliseconds.
        return Optional.of(
            Constant.between(
                type, micros(least.textValue()) - 1_000, micros(greatest.textValue()) + 1_000));
      }
      return type == ColumnType.Simple.DATE
          ? Optional.of(
              Constant.between(
                  type, parse(type, least.textValue()), parse(type, greatest.textValue())))
          : Optional.empty();
    } catch (DateTimeException spelledOtherwise) {
      return Optional.empty();
    }
  }
}
