package dev.joist.kernel.reconcile;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.KeyCounter;
import dev.joist.kernel.join.PairTest;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;

/**
 * Both sides of a partition in memory, so that the candidates of a row of either can be listed: the
 * other side's rows that have its key, are near it and pass any further condition. A row is known
 * by its number, which follows file order. For one thread.
 */
public final class NearIndex {
  private final NearRows lefts;
  private final NearRows rights;
  private final Gaps gaps;

  /** An index by these distances, of which there may be none. */
  public NearIndex(
      JoinCondition condition,
      List<BigDecimal> distances,
      List<Slice> left,
      List<Slice> right,
      JoinStats stats)
      throws IOException {
    gaps = new Gaps(distances);
    KeyCounter keys = new KeyCounter(1);
    PairTest test = new PairTest(condition);
    lefts = new NearRows(condition, Side.LEFT, left, keys, test, stats);
    rights = new NearRows(condition, Side.RIGHT, right, keys, test, stats);
    int keyCount = Math.max(1, keys.keys());
    lefts.groupByKey(keyCount);
    rights.groupByKey(keyCount);
    for (int key = 0; key < keyCount; key++) {
      if (distances.isEmpty()) {
        takeWholeKey(key, lefts, rights);
        takeWholeKey(key, rights, lefts);
      } else if (lefts.start(key) < lefts.end(key) && rights.start(key) < rights.end(key)) {
        NearJoin.findWindows(key, lefts, rights, gaps);
      }
    }
  }

  private static void takeWholeKey(int key, NearRows own, NearRows others) {
    for (int at = own.start(key); at < own.end(key); at++) {
      own.from[own.sorted[at]] = others.start(key);
      own.to[own.sorted[at]] = others.end(key);
    }
  }

  private NearRows rows(Side side) {
    return side == Side.LEFT ? lefts : rights;
  }

  public int count(Side side) {
    return rows(side).count();
  }

  /** Returns a row, which is valid until the next call for its side. */
  public Row row(Side side, int number) {
    return rows(side).row(number);
  }

  /** Returns how many rows must be tested to find a row's candidates. */
  public int windowSize(Side side, int number) {
    return rows(side).to[number] - rows(side).from[number];
  }

  /** Lists a row's candidates in an array as long as its window, and returns how many there are. */
  public int candidates(Side side, int number, int[] into) {
    NearRows own = rows(side);
    NearRows others = rows(side.other());
    int count = 0;
    for (int at = own.from[number]; at < own.to[number]; at++) {
      if (own.matches(number, others, others.sorted[at], gaps)) {
        into[count++] = others.sorted[at];
      }
    }
    return count;
  }

  /** Returns the other side's rows that lie in the window of any of some rows, in linear time. */
  public BitSet inWindowsOf(Side side, BitSet numbers) {
    NearRows own = rows(side);
    NearRows others = rows(side.other());
    int[] opened = new int[others.count() + 1];
    numbers.stream()
        .forEach(
            number -> {
              opened[own.from[number]]++;
              opened[own.to[number]]--;
            });
    BitSet covered = new BitSet();
    for (int at = 0, open = 0; at < others.count(); at++) {
      open += opened[at];
      if (open > 0) {
        covered.set(others.sorted[at]);
      }
    }
    return covered;
  }
}
