package dev.joist.kernel.reconcile;

import dev.joist.job.BadDataException;
import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.KeyCounter;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.PairTest;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.join.WholeKeyJoin;
import dev.joist.kernel.key.KeyLabels;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Matches the rows of a key whose values are near. It sorts them by the value that leaves the
 * fewest candidates, and tries only those.
 */
final class NearJoin implements WholeKeyJoin {
  /** The limit on one key's candidate pairs. This many take a few seconds to check. */
  static final long MAX_CANDIDATES = 50_000_000;

  private final JoinCondition condition;
  private final MatchConsumer out;
  private final List<BigDecimal> distances;
  private final Gaps gaps;
  private final PairTest test;
  private final long maxBytes;
  private final Supplier<Spill> spills;
  private final KeyCounter keys = new KeyCounter(1);

  /** Creates a join that spills any key whose rows need more than {@code maxBytes} of memory. */
  NearJoin(
      JoinCondition condition,
      List<BigDecimal> distances,
      MatchConsumer out,
      long maxBytes,
      Supplier<Spill> spills) {
    this.maxBytes = maxBytes;
    this.spills = spills;
    this.condition = condition;
    this.out = out;
    this.distances = distances;
    gaps = new Gaps(distances);
    test = new PairTest(condition);
  }

  @Override
  public void joinOneKey(List<Slice> left, List<Slice> right) throws IOException {
    if (condition.memoryBytes(left) + condition.memoryBytes(right) <= maxBytes) {
      join(left, right);
    } else {
      new SpilledNearJoin(condition, distances, out, maxBytes, spills, left, right).join();
    }
  }

  @Override
  public void join(List<Slice> left, List<Slice> right) throws IOException {
    keys.clear();
    NearRows lefts = new NearRows(condition, Side.LEFT, left, keys, test, out.stats());
    NearRows rights = new NearRows(condition, Side.RIGHT, right, keys, test, out.stats());
    int keyCount = Math.max(1, keys.keys());
    lefts.groupByKey(keyCount);
    rights.groupByKey(keyCount);
    for (int key = 0; key < keyCount; key++) {
      if (lefts.start(key) < lefts.end(key) && rights.start(key) < rights.end(key)) {
        long candidates = findWindows(key, lefts, rights, gaps);
        checkCandidates(condition, lefts.row(lefts.sorted[lefts.start(key)]), candidates);
      }
    }
    if (condition.selection() instanceof Selection.OneToOne) {
      pairClosest(lefts, rights);
    } else {
      pairAll(lefts, rights);
    }
  }

  /**
   * Finds each row's window among a key's rows of the other side. Returns the pairs that they hold.
   */
  static long findWindows(int key, NearRows lefts, NearRows rights, Gaps gaps) {
    int best = 0;
    long fewest = Long.MAX_VALUE;
    int tried = 0;
    // Stop trying other columns once one leaves at most two candidates per left row.
    for (; tried < gaps.parts() && fewest > 2L * (lefts.end(key) - lefts.start(key)); tried++) {
      long candidates = sortBy(tried, key, lefts, rights, gaps);
      best = candidates < fewest ? tried : best;
      fewest = Math.min(fewest, candidates);
    }
    if (best != tried - 1) {
      sortBy(best, key, lefts, rights, gaps);
    }
    rights.findCandidates(key, best, lefts, gaps);
    return fewest;
  }

  /** Refuses the key of a row if it has too many candidates. */
  static void checkCandidates(JoinCondition condition, Row row, long candidates) {
    if (candidates > MAX_CANDIDATES) {
      String rows =
          condition.hasKey()
              ? "The rows with the key " + KeyLabels.key(row.label())
              : "With no key, the rows";
      throw new BadDataException(
          "%s make %s by their narrowest --near, more than the limit of %s. Add a column to --on, or narrow the --near."
              .formatted(
                  rows,
                  Phrases.count(candidates, "candidate pair"),
                  Phrases.number(MAX_CANDIDATES)));
    }
  }

  private static long sortBy(int part, int key, NearRows lefts, NearRows rights, Gaps gaps) {
    lefts.sort(key, part);
    rights.sort(key, part);
    return lefts.findCandidates(key, part, rights, gaps);
  }

  private void pairClosest(NearRows lefts, NearRows rights) throws IOException {
    // Pairing tests only the candidates that it comes to. Whether a value is bad must not depend on
    // that.
    for (int left = 0; left < lefts.count() && !test.passesAll(); left++) {
      for (int at = lefts.from[left]; at < lefts.to[left]; at++) {
        lefts.matches(left, rights, rights.sorted[at], gaps);
      }
    }
    ClosestPairs pairs = new ClosestPairs(lefts, rights, gaps);
    for (Side side : Side.values()) {
      NearRows own = side == Side.LEFT ? lefts : rights;
      for (int row = 0; row < own.count(); row++) {
        int partner = pairs.partner(side, row);
        if (pairs.isSurplus(side, row)) {
          out.stats().countSurplus(side, own.row(row));
        } else if (side == Side.LEFT && partner == NearRows.NONE) {
          countMiss(lefts.key(row), rights);
        } else if (side == Side.LEFT && out.wantsPairs(1)) {
          out.pair(lefts.row(row), rights.row(partner));
        }
        out.complete(side, own.row(row), partner == NearRows.NONE ? 0 : 1);
      }
    }
  }

  private void pairAll(NearRows lefts, NearRows rights) throws IOException {
    int[] uses = new int[rights.count()];
    int[] matches = new int[rights.count()];
    for (int left = 0; left < lefts.count(); left++) {
      int count = 0;
      for (int at = lefts.from[left]; at < lefts.to[left]; at++) {
        if (lefts.matches(left, rights, rights.sorted[at], gaps)) {
          matches[count++] = rights.sorted[at];
          uses[rights.sorted[at]]++;
        }
      }
      if (count == 0) {
        countMiss(lefts.key(left), rights);
      } else if (out.wantsPairs(condition.pairsOf(count))) {
        Arrays.sort(matches, 0, count);
        for (int i = 0; i < condition.pairsOf(count); i++) {
          out.pair(lefts.row(left), rights.row(matches[i]));
        }
      }
      out.complete(Side.LEFT, lefts.row(left), count);
    }
    for (int right = 0; right < rights.count(); right++) {
      out.complete(Side.RIGHT, rights.row(right), uses[right]);
    }
  }

  private void countMiss(int key, NearRows rights) {
    if (key != NearRows.NONE) {
      out.stats().countMiss(!condition.hasKey() || rights.start(key) < rights.end(key));
    }
  }
}
