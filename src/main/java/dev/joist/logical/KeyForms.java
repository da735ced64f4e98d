package dev.joist.logical;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Step;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.words.Phrases;
import java.time.ZoneId;
import java.util.stream.Stream;

/**
 * Decides how the typed keys of one join are spelled, and refuses those that cannot be compared.
 */
final class KeyForms {
  private KeyForms() {}

  /** Returns the form of a key column whose values meet those of another type. */
  static ValueForm of(String column, ColumnType type, ColumnType other, Step step) {
    // A diff with no key of its own makes one of every column.
    if (step.leftOn().isEmpty()) {
      return ofValue(column, type, other, step);
    }
    check(column, type, other, step);
    return keyForm(type, other, step);
  }

  /** Returns the form in which a diff compares a column. Unlike a key, it may be nested. */
  static ValueForm ofValue(String column, ColumnType type, ColumnType other, Step step) {
    // Compared with JSON, a value's key is its canonical JSON.
    if (Stream.of(type, other)
            .anyMatch(each -> each.isNested() || each == ColumnType.Simple.JSON_SCALAR)
        && !type.isText()
        && !other.isText()) {
      return keyForm(type, ColumnType.Simple.JSON, step);
    }
    if (!(type.isNumber() && other.isNumber())
        && !(type.isZoneless() && (other.isZoneless() || other.isInstant()))) {
      return ValueForm.of(ValueForm.Style.TEXT, type);
    }
    check(column, type, other, step);
    return keyForm(type, other, step);
  }

  private static ValueForm keyForm(ColumnType type, ColumnType other, Step step) {
    ZoneId zone = step.timeZone();
    return new ValueForm(ValueForm.Style.KEY, type, other, zone == null ? null : zone.getId());
  }

  /** Refuses a column that cannot be compared with one of another type. */
  static void check(String column, ColumnType type, ColumnType other, Step step) {
    String name = Phrases.quoted(column);
    if (type.isNested()) {
      throw new InvalidJobException(
          "The key %s of the join with %s is %s, which cannot be compared. Join on a value inside it, as NAME.MEMBER, or on another column."
              .formatted(name, step.input().name(), type.describe()));
    }
    ZoneId zone = step.timeZone();
    if (type.isZoneless() && other.isInstant() && zone == null) {
      throw new InvalidJobException(
          "In the join with %s, the column %s is %s, but the other side's is an instant. Say where its clocks were with --time-zone, such as UTC or Europe/Paris."
                  .formatted(step.input().name(), name, type.describe())
              + (type == ColumnType.Simple.INT96
                  ? " Spark and Hive store INT96 in UTC, wherever they run."
                  : ""));
    }
  }
}
