package dev.joist.kernel.compare;

import dev.joist.kernel.row.Span;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The predicate of a range join: which of the right rows with the same key match a left row, by
 * their {@link SortValue}s.
 */
public sealed interface RangeCondition extends Serializable {
  /**
   * Returns the {@link Span} by which a right row's cell is sorted: its value, or its range's
   * start.
   */
  long first(byte[] bytes, long cell);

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
    @Override
    public long first(byte[] bytes, long cell) {
      return cell;
    }

    /** Returns whether the left's value falls after those that equal it. */
    public boolean passesEquals() {
      return direction != Direction.BEFORE && direction != Direction.AT_OR_AFTER;
    }
  }

  /** Every row whose range holds the value. */
  record Overlap(boolean includesEnd) implements RangeCondition {
    @Override
    public long first(byte[] bytes, long cell) {
      return Span.content(bytes, Span.start(cell));
    }

    /** Returns the {@link Span} of a range's end. */
    public long last(byte[] bytes, long cell) {
      return Span.content(bytes, Span.end(first(bytes, cell)));
    }

    /**
     * Returns whether the range in a cell holds a value. It is the definition, and not for a loop
     * over rows.
     */
    public boolean holds(byte[] bytes, long cell, SortValue value) {
      return new SortValue().read(bytes, first(bytes, cell)).compare(value) <= 0
          && reaches(new SortValue().read(bytes, last(bytes, cell)), value);
    }

    /** Returns whether a value is not past a range's end. */
    public boolean reaches(SortValue end, SortValue value) {
      return value.compare(end) < (includesEnd ? 1 : 0);
    }
  }
}
