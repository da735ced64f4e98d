package dev.joist.kernel.sweep;

import dev.joist.job.Side;
import dev.joist.kernel.compare.NeighbourChoice;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.ValueCuts;
import java.util.List;
import java.util.Set;

/**
 * A left row that matches a right row of another range takes that range's lowest or highest value.
 * So the edges are the right rows with those two values, and the left rows that would take one of
 * them, or that lie beyond.
 */
final class AsOfCuts implements ValueCuts {
  private final NeighbourChoice choice;
  private final boolean passesEquals;

  AsOfCuts(RangeCondition.AsOf asOf) {
    choice = new NeighbourChoice(new RangeCondition.AsOf(asOf.direction(), null));
    passesEquals = asOf.passesEquals();
  }

  @Override
  public Set<Side> deciding() {
    return Set.of(Side.RIGHT);
  }

  @Override
  public int valuesAtEachEnd() {
    return 2;
  }

  @Override
  public Interior interior(List<SortValue> lowest, List<SortValue> highest) {
    if (lowest.size() < 2 || lowest.get(1).compare(highest.get(1)) > 0) {
      return Interior.NOTHING;
    }
    SortValue first = lowest.get(0);
    SortValue second = lowest.get(1);
    SortValue beforeLast = highest.get(1);
    SortValue last = highest.get(0);
    return (side, value) ->
        side == Side.RIGHT
            ? value.compare(first) > 0 && value.compare(last) < 0
            : takesUpper(first, value, second) && !takesUpper(beforeLast, value, last);
  }

  /** Returns whether a left value takes the upper of two neighbours, or one above that. */
  private boolean takesUpper(SortValue lower, SortValue value, SortValue upper) {
    return follows(value, upper)
        || (follows(value, lower)
            && choice.choose(lower, value, upper) == NeighbourChoice.Choice.UPPER);
  }

  private boolean follows(SortValue left, SortValue right) {
    return right.compare(left) < (passesEquals ? 1 : 0);
  }
}
