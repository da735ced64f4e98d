package dev.joist.patch;

import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.TextReader;
import dev.joist.expr.value.TimeValues;
import dev.joist.expr.value.ValueFault;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.value.Conversion;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.Objects;

/**
 * Copies a change's text into a base that has other conventions. It refuses a text that would mean
 * something else there. For one thread.
 */
final class SameReading implements Conversion {
  private final String column;
  private final KeyRule.Conventions given;
  private final KeyRule.Conventions kept;
  private final TextReader ofChanges;
  private final TextReader ofBase;
  private final NumberValues numbers = new NumberValues();
  private final TimeValues times = new TimeValues();

  private SameReading(String column, KeyRule.Conventions given, KeyRule.Conventions kept) {
    this.column = column;
    this.given = given;
    this.kept = kept;
    ofChanges = new TextReader(new Readings(List.of(given)));
    ofBase = new TextReader(new Readings(List.of(kept)));
  }

  /** Returns the conversion of a column's texts from the changes' conventions to the base's. */
  static Conversion of(String column, KeyRule.Conventions given, KeyRule.Conventions kept) {
    return given.decimalComma() == kept.decimalComma()
            && Objects.equals(given.dateFormat(), kept.dateFormat())
        ? Conversion.NONE
        : new SameReading(column, given, kept);
  }

  @Override
  public void apply(byte[] bytes, int from, int to, Bytes out) {
    if (ofChanges.take(0, bytes, from, to) && ofBase.take(0, bytes, from, to)) {
      if (given.decimalComma() != kept.decimalComma() && isOtherNumber()) {
        throw refusal("number", "decimal mark", "decimal(18,2)");
      }
      if (given.dateFormat() != null && isOtherTime()) {
        throw refusal("date", "date format", times.isDay(0) ? "date" : "timestamp");
      }
    }
    out.add(bytes, from, to);
  }

  private boolean isOtherNumber() {
    try {
      return ofChanges.tryNumber(numbers, 0, /* mayBeId= */ true)
          && !(ofBase.tryNumber(numbers, 1, /* mayBeId= */ true)
              && numbers.get(0).compareTo(numbers.get(1)) == 0);
    } catch (ValueFault tooLong) {
      return false;
    }
  }

  private boolean isOtherTime() {
    return ofChanges.tryTime(times, 0, () -> column)
        && !(ofBase.tryTime(times, 1, () -> column) && times.text(0).equals(times.text(1)));
  }

  private BadValueException refusal(String kind, String convention, String type) {
    return BadValueException.endingRun(
        "%s in column %s would not be the same %s in the base, which has another %s"
            .formatted(Phrases.quoted(ofChanges.text()), Phrases.quoted(column), kind, convention),
        "Have it converted with an option such as --right-type %s. If the base is written as the changes are, give its options to both."
            .formatted(Phrases.quoted(column + "=" + type)));
  }
}
