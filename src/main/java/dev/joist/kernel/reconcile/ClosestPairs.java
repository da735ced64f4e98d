package dev.joist.kernel.reconcile;

import dev.joist.job.Side;
import java.util.Arrays;

/**
 * Pairs the closest rows first, without listing all candidate pairs. Two unpaired rows that each
 * prefer the other would be paired by that rule whatever happens elsewhere. Such rows are found by
 * following each row's preference until it points back, as in the nearest-neighbour chain algorithm
 * for clustering.
 */
final class ClosestPairs {
  private final NearRows[] sides;
  private final int[][] partners;
  private final Gaps gaps;

  ClosestPairs(NearRows lefts, NearRows rights, Gaps gaps) {
    this.gaps = gaps;
    sides = new NearRows[] {lefts, rights};
    partners = new int[][] {new int[lefts.count()], new int[rights.count()]};
    Arrays.fill(partners[0], NearRows.NONE);
    Arrays.fill(partners[1], NearRows.NONE);
    int[] chain = new int[2 * Math.min(lefts.count(), rights.count()) + 1];
    for (int left = 0; left < lefts.count(); left++) {
      if (partners[0][left] == NearRows.NONE) {
        pairFrom(left, chain);
      }
    }
  }

  /** The chain has left rows at its even places. */
  private void pairFrom(int left, int[] chain) {
    chain[0] = left;
    for (int last = 0; last >= 0; ) {
      int side = last % 2;
      int preferred = preferred(side, chain[last]);
      if (preferred == NearRows.NONE) {
        return;
      }
      if (last > 0 && preferred == chain[last - 1]) {
        partners[side][chain[last]] = preferred;
        partners[1 - side][preferred] = chain[last];
        last -= 2;
      } else {
        chain[++last] = preferred;
      }
    }
  }

  private int preferred(int side, int row) {
    NearRows own = sides[side];
    NearRows others = sides[1 - side];
    int best = NearRows.NONE;
    for (int at = own.from[row]; at < own.to[row]; at++) {
      int candidate = others.sorted[at];
      if (partners[1 - side][candidate] == NearRows.NONE
          && (best == NearRows.NONE || own.prefers(row, others, candidate, best))
          && own.matches(row, others, candidate, gaps)) {
        best = candidate;
      }
    }
    return best;
  }

  /** Returns a row's partner, or {@link NearRows#NONE}. */
  int partner(Side side, int row) {
    return partners[side.ordinal()][row];
  }

  /** Returns whether a row has no partner, although it matches a row. */
  boolean isSurplus(Side side, int row) {
    NearRows own = sides[side.ordinal()];
    NearRows others = sides[side.other().ordinal()];
    for (int at = own.from[row]; at < own.to[row] && partner(side, row) == NearRows.NONE; at++) {
      if (own.matches(row, others, others.sorted[at], gaps)) {
        return true;
      }
    }
    return false;
  }
}
