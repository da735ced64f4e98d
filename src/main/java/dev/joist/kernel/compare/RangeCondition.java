package dev.joist.kernel.compare;

import dev.joist.job.Side;
import dev.joist.kernel.row.Span;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The predicate of a range join: which of the right rows with the same key match a left row, by
 * their {@link SortValue}s.
 */
public sealed interface RangeCondition extends Serializable {

  /** Where the right's value lies, seen from the left's. */
  enum Direction {
    AT_OR_BEFORE(">="),
    BEFORE(">"),
    AT_OR_AFTER("<="),
    AFTER("<"),
    NEAREST("~");

    private final String operator;

    Direction(String operator) {
      this.operator = operator;
    }

    public String operator() {
      return operator;
    }
  }

  /**
   * Matches the one nearest row. The right's values are sorted, with ties in file order, and the
   * match is one of the two neighbours of the left's value.
   *
   * @param within the greatest distance, in seconds for times
   */
  record AsOf(Direction direction, @Nullable BigDecimal within) implements RangeCondition {

    /** Returns whether the left's value falls after those that equal it. */
    public boolean passesEquals() {
      return direction != Direction.BEFORE && direction != Direction.AT_OR_AFTER;
    }
  }

  /** What a side's cell holds. A point is a range that begins and ends at one value. */
  enum Form {
    POINT,
    CLOSED_RANGE,
    /** A range without its end. */
    HALF_OPEN_RANGE;

    public boolean includesEnd() {
      return this != HALF_OPEN_RANGE;
    }

    /** Returns the {@link Span} of the start in a cell. */
    public long first(byte[] bytes, long cell) {
      return this == POINT ? cell : Span.content(bytes, Span.start(cell));
    }

    /** Returns the {@link Span} of the end. */
    public long last(byte[] bytes, long cell) {
      return this == POINT ? cell : Span.content(bytes, Span.end(first(bytes, cell)));
    }

    /** Returns whether a value is not past an end. */
    public boolean reaches(SortValue end, SortValue value) {
      return value.compare(end) < (includesEnd() ? 1 : 0);
    }
  }

  /** Every row whose range shares a point with the left's. */
  record Overlap(Form left, Form right) implements RangeCondition {
    public Form side(Side side) {
      return side == Side.LEFT ? left : right;
    }

    /** Returns whether two cells match. It is the definition, and not for a loop over rows. */
    public boolean holds(byte[] leftBytes, long leftCell, byte[] rightBytes, long rightCell) {
      SortValue one = new SortValue().read(leftBytes, left.first(leftBytes, leftCell));
      SortValue other = new SortValue().read(rightBytes, right.first(rightBytes, rightCell));
      SortValue laterStart = one.compare(other) < 0 ? other : one;
      return left.reaches(
              new SortValue().read(leftBytes, left.last(leftBytes, leftCell)), laterStart)
          && right.reaches(
              new SortValue().read(rightBytes, right.last(rightBytes, rightCell)), laterStart);
    }
  }
}
