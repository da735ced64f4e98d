package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.compare.SortValue;
import java.util.List;
import java.util.Set;

/**
 * Says which rows of one range of compared values can be joined without the other ranges. Those are
 * its <i>interior</i>. The rest are its <i>edges</i>, and the edges of all ranges are joined
 * together.
 */
public interface ValueCuts {
  /** The rows of a range that match no row outside them, and that no such row matches. */
  interface Interior {
    Interior NOTHING = (side, value) -> false;

    boolean holds(Side side, SortValue value);
  }

  /** Returns the sides whose values decide where the interior ends. */
  Set<Side> deciding();

  /** Returns how many distinct values it needs to see at each end of a range. */
  int valuesAtEachEnd();

  /**
   * Returns the interior of a range.
   *
   * @param lowest its lowest distinct values, rising
   * @param highest its highest, falling. In a range of few values, they are the same ones.
   */
  Interior interior(List<SortValue> lowest, List<SortValue> highest);
}
