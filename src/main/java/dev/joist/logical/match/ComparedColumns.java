package dev.joist.logical.match;

import dev.joist.job.Side;
import dev.joist.kernel.compare.SortValueEncoder.Shape;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.words.Phrases;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Columns of the two sides whose values a join sets against each other.
 *
 * @param option the option that names them
 * @param left the left's
 * @param right the right's
 * @param asText whether they are compared as text, not by value
 * @param measures whether the match depends on how far apart the values are
 * @param distance how far apart they may be, if there is a limit
 */
public record ComparedColumns(
    String option,
    Operand left,
    Operand right,
    boolean asText,
    boolean measures,
    @Nullable Distance distance) {
  /**
   * One side's part in a comparison.
   *
   * @param shape what its columns hold
   * @param names those columns, as the user spelled them
   */
  public record Operand(Shape shape, List<String> names) {
    static Operand of(Shape shape, String name) {
      return new Operand(shape, List.of(name));
    }
  }

  public Operand side(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /** Returns whether its values are compared by their words, and have no order. */
  public boolean isByLikeness() {
    return option.equals(Similar.OPTION);
  }

  /** Returns whether its numbers may be written as money is. */
  public boolean readsAmounts() {
    return left.shape() == Shape.AMOUNT_POINT;
  }

  /** Refuses a distance that values of this kind do not have. */
  public void checkDistance(ValueKind kind, String rightInput) {
    if (!measures) {
      return;
    }
    String values = "compares " + kind.describe() + " in " + Phrases.quoted(right.names().get(0));
    if (kind == ValueKind.TEXT || kind == ValueKind.ADDRESS) {
      throw MatchOptions.refusal(
          rightInput, values + ", which has no distance. Drop --within, and use >= or <= for ~");
    }
    if (distance != null && kind == ValueKind.NUMBER && distance.hasUnit()) {
      throw MatchOptions.refusal(
          rightInput,
          values + ", so " + distance.option() + " takes no unit. Give it in that column's own");
    }
    if (distance != null && kind.isTime() && !distance.suitsTimes()) {
      throw MatchOptions.refusal(
          rightInput, values + ", so " + distance.option() + " needs a unit: ms, s, m, h or d");
    }
  }
}
