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

  /** How often amounts that have no hidden step may be taken to have one. */
  private static final double MAX_FALSE_STEPS = 0.02;

  private static final int NARROWING = 4;

  private final long target;
  private final long tolerance;
  private final long[] candidates;

  /** How far each sum in the widest window is from the target. */
  private long[] distances = new long[16];

  private int count;

  /** For a positive target, and all its candidates. */
  Chance(long target, long tolerance, long[] candidates) {
    this.target = target;
    this.tolerance = tolerance;
    this.candidates = candidates;
  }

  /**
   * Returns whether chance is an unlikely cause of a hit by these parts. Larger sets were no rivals
   * for it, and do not count.
   */
  boolean isUnlikely(SubsetSums sets, long[] parts) {
    long widest = Math.max(target / 2, tolerance);
    sets.forEachBetween(
        target - widest,
        target + widest,
        parts.length,
        (chosen, size, sum) -> {
          if (size > 1) {
            add(Math.abs(sum - target));
          }
        });
    long commonStep = stepOf(candidates);
    long ownStep = stepOf(parts);
    // Among amounts of all kinds, round ones still meet each other far more often than the rest.
    double hits = Math.max(hits(commonStep, widest, 1), hits(powerOfTenIn(ownStep), widest, 1));
    for (long window = widest; window > tolerance && count >= LEAST_EVIDENCE; window /= NARROWING) {
      hits =
          Math.max(
              hits,
              Math.max(
                  hits(commonStep, window, LEAST_EVIDENCE), hits(ownStep, window, LEAST_EVIDENCE)));
    }
    // Prices such as 9.99 and 24.99 have no common step, but their sums lie whole units apart.
    for (long coarse = 10; coarse <= widest && count >= LEAST_EVIDENCE; coarse *= 10) {
      hits = Math.max(hits, hits(coarse, widest, LEAST_EVIDENCE));
    }
    double allowed = MAX_WRONG_SHARE / (parts.length + 1);
    return hits <= allowed && !hasHiddenStep((long) (count / allowed));
  }

  private long stepOf(long[] amounts) {
    long step = target;
    for (int i = 0; i < amounts.length && step > 1; i++) {
      step = greatestCommonDivisor(step, Math.abs(amounts[i]));
    }
    return step;
  }

  private static long greatestCommonDivisor(long one, long other) {
    return other == 0 ? one : greatestCommonDivisor(other, one % other);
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

  /**
   * Returns whether all the amounts are multiples of one step, but for their rounding, and the
   * target is at most so many of those. Round prices are like that after a tax or a conversion.
   */
  private boolean hasHiddenStep(long maxSteps) {
    double[] shares = new double[candidates.length];
    double[] errors = new double[candidates.length];
    for (int i = 0; i < shares.length; i++) {
      shares[i] = (double) candidates[i] / target;
      // The amount and the target may each be off by half a unit.
      errors[i] = (1 + Math.abs(shares[i])) / 2 / target + 1e-12;
    }
    for (long steps = 2; steps <= maxSteps; steps++) {
      // Finer steps fit by chance even more often.
      if (Long.bitCount(steps) == 1 && falseFits(steps, errors) > MAX_FALSE_STEPS) {
        return false;
      }
      int fitting = 0;
      while (fitting < shares.length
          && Math.abs(steps * shares[fitting] - Math.rint(steps * shares[fitting]))
              <= steps * errors[fitting]) {
        fitting++;
      }
      if (fitting == shares.length) {
        return falseFits(steps, errors) <= MAX_FALSE_STEPS;
      }
    }
    return false;
  }

  /**
   * Returns how often any amounts would fit one of the steps so far. One part follows from the
   * target and the others.
   */
  private static double falseFits(long steps, double[] errors) {
    double fits = (double) steps / errors.length;
    for (int i = 1; i < errors.length; i++) {
      fits *= Math.min(1, 2 * steps * errors[i]);
    }
    return fits;
  }
}
