package dev.joist.kernel.compare;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Chooses between the two right values on either side of a left one, for an as-of join. */
public final class NeighbourChoice {
  private final RangeCondition.Direction direction;
  private final SortValue zero = SortValue.of(BigDecimal.ZERO);
  private final @Nullable SortValue within;

  /** Which of them matches. */
  public enum Choice {
    NEITHER,
    LOWER,
    UPPER
  }

  public NeighbourChoice(RangeCondition.AsOf asOf) {
    direction = asOf.direction();
    BigDecimal limit = asOf.within();
    within = limit == null ? null : SortValue.of(limit);
  }

  /** Returns whether {@link #choose} reads the values, or only checks which of them are null. */
  public boolean measures() {
    return within != null || direction == RangeCondition.Direction.NEAREST;
  }

  public Choice choose(@Nullable SortValue lower, SortValue value, @Nullable SortValue upper) {
    boolean looksBack =
        direction != RangeCondition.Direction.AT_OR_AFTER
            && direction != RangeCondition.Direction.AFTER;
    boolean looksAhead = !looksBack || direction == RangeCondition.Direction.NEAREST;
    if (lower != null
        && looksBack
        && (upper == null
            || !looksAhead
            || SortValue.compareDistances(lower, value, value, upper) <= 0)) {
      return isWithin(lower, value) ? Choice.LOWER : Choice.NEITHER;
    }
    return upper != null && looksAhead && isWithin(value, upper) ? Choice.UPPER : Choice.NEITHER;
  }

  private boolean isWithin(SortValue from, SortValue to) {
    return within == null || SortValue.compareDistances(from, to, zero, within) <= 0;
  }
}
