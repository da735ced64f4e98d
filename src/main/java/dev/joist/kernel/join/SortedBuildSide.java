package dev.joist.kernel.join;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The build side of a range join: the right's rows, and a {@link SortedIndex} of them. */
public final class SortedBuildSide implements BuildSide {
  private final JoinCondition condition;
  private final RangeCondition range;
  private final NumberedRows rows;
  private @Nullable SortedIndex index;

  public SortedBuildSide(JoinCondition condition, RangeCondition range) {
    this.condition = condition;
    this.range = range;
    rows = new NumberedRows(condition);
  }

  @Override
  public boolean tryLoad(List<Slice> slices, long maxBytes, int threads) throws IOException {
    index = null;
    if (!rows.tryLoad(slices, maxBytes, threads)) {
      return false;
    }
    index =
        SortedIndex.of(rows, condition.right().newRow(), condition.right().comparedCell(), range);
    return true;
  }

  @Override
  public JoinMatcher newMatcher() {
    return range instanceof RangeCondition.AsOf asOf
        ? new NearestMatcher(condition, asOf, requireNonNull(index))
        : new OverlapMatcher(condition, (RangeCondition.Overlap) range, requireNonNull(index));
  }
}
