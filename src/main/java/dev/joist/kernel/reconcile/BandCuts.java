package dev.joist.kernel.reconcile;

import dev.joist.job.Side;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.ValueCuts;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One-to-one pairs can displace each other along a chain of near values of any length. But no pair
 * spans a gap that is wider than the distance. So the interior lies between the first such gap and
 * the last. A range that has none near its ends is all edge.
 *
 * @param gaps whose first compared value is the one that is cut
 */
record BandCuts(Gaps gaps) implements ValueCuts {
  @Override
  public Set<Side> deciding() {
    return Set.of(Side.LEFT, Side.RIGHT);
  }

  @Override
  public int valuesAtEachEnd() {
    return 512;
  }

  @Override
  public Interior interior(List<SortValue> lowest, List<SortValue> highest) {
    SortValue from = afterFirstGap(lowest);
    SortValue to = afterFirstGap(highest);
    return from == null || to == null
        ? Interior.NOTHING
        : (side, value) -> value.compare(from) >= 0 && value.compare(to) <= 0;
  }

  private @Nullable SortValue afterFirstGap(List<SortValue> values) {
    for (int i = 1; i < values.size(); i++) {
      if (!gaps.isNear(0, values.get(i - 1), values.get(i))) {
        return values.get(i);
      }
    }
    return null;
  }
}
