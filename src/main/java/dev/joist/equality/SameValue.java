package dev.joist.equality;

import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.reconcile.Equality;
import dev.joist.kernel.type.ColumnType;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Values are the same if they are once cleaned, once read as one type, or within a tolerance.
 *
 * @param column their column's name, for advice
 * @param typed the side that has a type, which the other's text is read as; null if both or neither
 *     have one
 * @param normalize the differences of text to overlook
 * @param zone where times with no zone are, if the job says so
 */
public record SameValue(
    String column,
    Operand before,
    Operand after,
    @Nullable Side typed,
    Set<Normalization> normalize,
    List<Tolerance> tolerances,
    @Nullable ZoneId zone)
    implements Equality {
  /** One side's column, and how its input writes values. */
  public record Operand(ColumnType type, KeyRule.Conventions conventions) implements Serializable {}

  Operand side(Side side) {
    return side == Side.LEFT ? before : after;
  }

  /** Returns whether it reads amounts, and only one side has a decimal comma. */
  boolean readsAmountsDifferently() {
    boolean readsAmounts =
        (typed != null && side(typed).type().isNumber())
            || normalize.contains(Normalization.NUMBER)
            || normalize.contains(Normalization.AMOUNT)
            || tolerances.stream().anyMatch(tolerance -> !tolerance.isForTimes());
    return readsAmounts
        && before.conventions().decimalComma() != after.conventions().decimalComma();
  }

  /** Returns whether a text may be a date that the two sides' patterns read differently. */
  boolean readsDatesDifferently() {
    return before.type().isText()
        && after.type().isText()
        && !Objects.equals(before.conventions().dateFormat(), after.conventions().dateFormat());
  }

  @Override
  public boolean trustsBytes() {
    return !readsAmountsDifferently() && !readsDatesDifferently();
  }

  @Override
  public Test open() {
    return new ValueTest(this);
  }
}
