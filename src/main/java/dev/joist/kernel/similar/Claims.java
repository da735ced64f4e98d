package dev.joist.kernel.similar;

import dev.joist.kernel.stats.LikeStats;
import java.util.BitSet;

/** Gives each right row to its best claimant, where each row may be used only once. */
final class Claims {
  private final short[] strengths;
  private final long[] places;
  private final long[] identities;

  /** The right rows for which different values are equally strong. */
  private final BitSet tied = new BitSet();

  Claims(int rightRows) {
    strengths = new short[rightRows];
    places = new long[rightRows];
    identities = new long[rightRows];
  }

  /**
   * Adds the claim of a left row that matched. Of rows with equal values, the first in its files
   * wins.
   */
  void add(Verdict verdict, long identity, long place) {
    int row = verdict.best().number();
    int strength =
        verdict.outcome() == LikeStats.Outcome.DECIDED
            ? Verdict.CERTAIN + 1
            : verdict.best().score();
    if (strength > strengths[row]) {
      strengths[row] = (short) strength;
      places[row] = place;
      identities[row] = identity;
      tied.set(row, false);
    } else if (strength == strengths[row]) {
      places[row] = Math.min(places[row], place);
      tied.set(row, tied.get(row) || identities[row] != identity);
    }
  }

  /** Returns whether different values have the strongest claim to the partner in a verdict. */
  boolean isTied(Verdict verdict) {
    return tied.get(verdict.best().number());
  }

  /** Returns a left row's verdict, once all claims are in. */
  Verdict decide(Verdict verdict, long place) {
    int row = verdict.best().number();
    return !verdict.outcome().isMatch() || (places[row] == place && !tied.get(row))
        ? verdict
        : new Verdict(
            LikeStats.Outcome.TO_REVIEW,
            verdict.best(),
            verdict.next(),
            tied.get(row) ? "other rows claim it equally well" : "another row has taken it");
  }
}
