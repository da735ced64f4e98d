package dev.joist.logical;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Normalization;
import dev.joist.job.Step;
import dev.joist.kernel.type.ColumnType;
import dev.joist.logical.match.ComparedColumns;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.Set;

/** Refuses options for keys and comparisons that name a typed column to which they cannot apply. */
final class TypedColumns {
  /** What a column's type says of its values. */
  private enum Family {
    NUMBERS,
    MOMENTS,
    TIMES_OF_DAY,
    /** Booleans, UUIDs and intervals, which are neither measured nor spelled in several ways. */
    OTHER,
    /** Text, which may hold anything. */
    UNKNOWN;

    static Family of(ColumnType type) {
      if (type.isNumber()) {
        return NUMBERS;
      }
      if (type.isZoneless() || type.isInstant()) {
        return MOMENTS;
      }
      if (type instanceof ColumnType.Time) {
        return TIMES_OF_DAY;
      }
      return type == ColumnType.Simple.BOOLEAN
              || type == ColumnType.Simple.UUID
              || type == ColumnType.Simple.INTERVAL
          ? OTHER
          : UNKNOWN;
    }
  }

  /**
   * A column that an option names.
   *
   * @param hasDateFormat whether its input has one, which can make dates of numbers
   */
  record Named(String name, ColumnType type, boolean hasDateFormat) {
    private Family family() {
      return Family.of(type);
    }

    private String describe() {
      return Phrases.quoted(name) + ", which is " + type.describe();
    }
  }

  private TypedColumns() {}

  /** Checks what {@code --normalize NAME=...} asks of one key column of each side. */
  static void checkNormalize(Set<Normalization> asked, Named left, Named right, Step step) {
    for (Normalization each : asked) {
      String option = "--normalize " + left.name() + "=" + Phrases.word(each);
      if (each == Normalization.NUMBER || each == Normalization.AMOUNT) {
        for (Named column : List.of(left, right)) {
          if (column.family() != Family.NUMBERS && column.family() != Family.UNKNOWN) {
            throw refusal(step, option, column, ", and holds no numbers. Drop it");
          }
        }
      } else if (left.family() != Family.UNKNOWN && right.family() != Family.UNKNOWN) {
        throw refusal(
            step, option, left, ". Neither side is text, and typed keys match by value. Drop it");
      }
    }
  }

  /** Checks two columns that an option compares by their values. */
  static void checkCompared(ComparedColumns compared, Named left, Named right, Step step) {
    String option = compared.option();
    for (Named column : List.of(left, right)) {
      if (column.family() == Family.OTHER) {
        throw refusal(
            step,
            option,
            column,
            ", and neither a number nor a time. Compare another column"
                + (!compared.readsAmounts()
                    ? ", or its text with --order-as text"
                    : ", or add it to --on"));
      }
    }
    if (left.family() != right.family()
        && !mayBe(left, right.family())
        && !mayBe(right, left.family())) {
      boolean numbersAndMoments =
          Set.of(left.family(), right.family()).equals(Set.of(Family.NUMBERS, Family.MOMENTS));
      throw refusal(
          step,
          option,
          left,
          ", and "
              + right.describe()
              + ". Compare columns of one kind"
              + (numbersAndMoments
                  ? ", or read numbers such as 20240131 with --date-format yyyyMMdd"
                  : ""));
    }
  }

  private static boolean mayBe(Named column, Family other) {
    return column.family() == Family.UNKNOWN
        || (column.family() == Family.NUMBERS && other == Family.MOMENTS && column.hasDateFormat());
  }

  /** Checks a column of addresses or networks, which only text can hold. */
  static void checkAddresses(Named column, Step step) {
    if (column.family() != Family.UNKNOWN) {
      throw refusal(
          step,
          "--between ADDRESS=NETWORK",
          column,
          ". For a range in two columns, use --between 'VALUE=FROM..TO'");
    }
  }

  private static InvalidJobException refusal(Step step, String option, Named column, String rest) {
    return new InvalidJobException(
        "In the join with "
            + step.input().name()
            + ", "
            + option
            + " names "
            + column.describe()
            + rest
            + ".");
  }
}
