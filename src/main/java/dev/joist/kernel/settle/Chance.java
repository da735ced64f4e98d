package dev.joist.kernel.settle;

import java.util.Arrays;

/**
 * Judges whether a set that adds up to a target could do so by chance. The sets that were tried
 * show how densely sums fall around the target. That density, times the sums that would have
 * counted as a hit, is how many hits chance gives.
 *
 * <p>Round amounts have few possible sums, so the density is counted in steps. Amounts that
 * resemble each other have sums that crowd together, so it is also taken in ever narrower windows.
 * The highest estimate counts.
 */
final class Chance {
  /**
   * The most that chance may add to the share of matched rows. A wrong set brings in all its rows.
   */
  private static final double MAX_WRONG_SHARE = 0.008;

  /** Fewer sums than this in a narrow window, or on a coarse step, are no sign of a pattern. */
  private static final int LEAST_EVIDENCE = 3;

  private static final int NARROWING = 4;

  private final long tolerance;
  private long[] distances = new long[64];
  private int count;

  private Chance(long tolerance) {
    this.tolerance = tolerance;
  }

  /**
   * Returns whether chance is an unlikely cause of a hit.
   *
   * @param target is positive
   * @param size the parts of the set. Larger sets were no rivals for it, and do not count.
   * @param commonStep the greatest common divisor of the target and all its candidates
   * @param step that of the target and the parts of the set
   */
  static boolean isUnlikely(
      SubsetSums sets, long target, long tolerance, int size, long commonStep, long step) {
    Chance chance = new Chance(tolerance);
    long widest = Math.max(target / 2, tolerance);
    sets.forEachBetween(
        target - widest,
        target + widest,
        size,
        (parts, count, sum) -> {
          if (count > 1) {
            chance.add(Math.abs(sum - target));
          }
        });
    // Among amounts of all kinds, round ones still meet each other far more often than the rest.
    double hits =
        Math.max(chance.hits(commonStep, widest, 1), chance.hits(powerOfTenIn(step), widest, 1));
    for (long window = widest; window > tolerance; window /= NARROWING) {
      hits =
          Math.max(
              hits,
              Math.max(
                  chance.hits(commonStep, window, LEAST_EVIDENCE),
                  chance.hits(step, window, LEAST_EVIDENCE)));
    }
    // Prices such as 9.99 and 24.99 have no common step, but their sums lie whole units apart.
    for (long coarse = 10; coarse <= widest; coarse *= 10) {
      hits = Math.max(hits, chance.hits(coarse, widest, LEAST_EVIDENCE));
    }
    return hits * (size + 1) <= MAX_WRONG_SHARE;
  }

  private static long powerOfTenIn(long step) {
    return step % 10 == 0 ? 10 * powerOfTenIn(step / 10) : 1;
  }

  private void add(long distance) {
    distances = count < distances.length ? distances : Arrays.copyOf(distances, 2 * count);
    distances[count++] = distance;
  }

  /** Returns the hits to expect of the sums in a window that lie whole steps from the target. */
  private double hits(long step, long window, int leastSums) {
    int sums = 0;
    for (int i = 0; i < count; i++) {
      sums += distances[i] <= window && distances[i] % step == 0 ? 1 : 0;
    }
    long hitting = 2 * (tolerance / step) + 1;
    long possible = 2 * (window / step) + 1;
    return sums < leastSums ? 0 : (double) sums * hitting / possible;
  }
}
