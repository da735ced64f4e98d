package dev.joist.kernel.cut;

import dev.joist.kernel.compare.SortValue;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Keeps the first few distinct values, in some order, of all that it is shown. */
final class Extremes {
  private final Comparator<SortValue> order;
  private final TreeSet<SortValue> kept;
  private final int count;

  /** The last that is kept, once there are enough. */
  private @Nullable SortValue threshold;

  Extremes(int count, Comparator<SortValue> order) {
    this.count = count;
    this.order = order;
    kept = new TreeSet<>(order);
  }

  void add(SortValue value) {
    if ((threshold == null || order.compare(value, threshold) < 0) && kept.add(value.copy())) {
      if (kept.size() > count) {
        kept.pollLast();
      }
      threshold = kept.size() == count ? kept.last() : null;
    }
  }

  List<SortValue> inOrder() {
    return List.copyOf(kept);
  }
}
