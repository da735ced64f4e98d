package dev.joist.kernel.sweep;

import dev.joist.job.Side;
import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.sort.MergedRuns;
import dev.joist.kernel.sort.Run;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;

/**
 * Joins sorted points with ranges that are sorted by their starts. The points are read one {@link
 * Bucket} at a time. Two binary searches find the points of the bucket that a range holds. A range
 * that reaches the bucket's end is spilled and carried to the next bucket, so it is read repeatedly
 * only if it matches whole buckets.
 */
final class RangeSweep {
  private final JoinCondition condition;
  private final RangeCondition.Overlap rangeCondition;
  private final MatchConsumer out;
  private final long maxBytes;
  private final Supplier<Spill> spills;
  private final Bucket bucket;
  private final Entry cursor;
  private final SortValue end = new SortValue();
  private final BitSet keyPresent = new BitSet();

  /** A range of the last key that began, if {@link #hasBegun}. */
  private final Entry lastKey;

  private boolean hasBegun;

  /** For each point, how many more ranges hold it than hold the point before. */
  private long[] steps = new long[0];

  /**
   * A binary tree over the points, of the lowest position of a range that holds all below a node.
   */
  private long[] firsts = new long[0];

  RangeSweep(
      JoinCondition condition,
      RangeCondition.Overlap rangeCondition,
      MatchConsumer out,
      long maxBytes,
      Supplier<Spill> spills) {
    this.condition = condition;
    this.rangeCondition = rangeCondition;
    this.out = out;
    this.maxBytes = maxBytes;
    this.spills = spills;
    bucket = new Bucket(condition, rangeCondition);
    cursor = new Entry(condition, rangeCondition, Side.RIGHT);
    lastKey = new Entry(condition, rangeCondition, Side.RIGHT);
  }

  /** Completes all the points, and the ranges that begin at or before the last. */
  void sweep(MergedRuns<Entry> lefts, MergedRuns<Entry> rights) throws IOException {
    Deque<Spill> open = new ArrayDeque<>(List.of(spills.get()));
    try {
      Run carried = new Run(open.getFirst());
      while (lefts.peek() != null) {
        bucket.fill(lefts, maxBytes);
        open.add(spills.get());
        carried = joinBucket(carried, rights, open.getLast());
        open.remove().close();
      }
      for (Run.Reader<Entry> rest = carried.read(cursor); rest.next(); ) {
        out.complete(Side.RIGHT, cursor.row, cursor.matches);
      }
    } finally {
      IOUtils.close(open.toArray(new Closeable[0]));
    }
  }

  /** Returns the ranges that go on past the bucket. */
  private Run joinBucket(Run carried, MergedRuns<Entry> rights, Spill spill) throws IOException {
    boolean takesFirst = condition.selection() instanceof Selection.First;
    steps = new long[bucket.size() + 1];
    firsts = new long[takesFirst ? 2 * bucket.size() : 0];
    Arrays.fill(firsts, Long.MAX_VALUE);
    keyPresent.clear();
    if (hasBegun) {
      markKey(lastKey);
    }
    Run goingOn = new Run(spill);
    Run candidates = new Run(spill);
    for (Run.Reader<Entry> earlier = carried.read(cursor); earlier.next(); ) {
      joinRange(cursor, goingOn, candidates);
    }
    Entry range = rights.peek();
    for (;
        range != null && range.compare(bucket.get(bucket.size() - 1)) <= 0;
        rights.advance(), range = rights.peek()) {
      if (!hasBegun || lastKey.compareKeys(range) != 0) {
        lastKey.copy(range);
        hasBegun = true;
        markKey(range);
      }
      joinRange(range, goingOn, candidates);
    }
    if (range != null) {
      markKey(range);
    }
    goingOn.end();
    candidates.end();
    spill.finish();
    if (takesFirst) {
      pairFirsts(candidates);
    }
    completePoints();
    return goingOn;
  }

  private void markKey(Entry range) {
    keyPresent.set(bucket.rank(range, null, false), bucket.rank(range, null, true));
  }

  private void joinRange(Entry range, Run goingOn, Run candidates) throws IOException {
    byte[] bytes = range.row.bytes();
    int from = bucket.rank(range, range.value, false);
    int to =
        bucket.rank(
            range,
            end.read(bytes, rangeCondition.last(bytes, range.cell())),
            rangeCondition.includesEnd());
    if (from < to) {
      steps[from]++;
      steps[to]--;
      range.matches += to - from;
      if (firsts.length > 0) {
        offerFirst(from, to, range.position);
        candidates.add(range);
      } else if (out.wantsPairs(to - from)) {
        for (int point = from; point < to; point++) {
          out.pair(bucket.get(point).row, range.row);
        }
      }
    }
    if (to == bucket.size()) {
      goingOn.add(range);
    } else {
      out.complete(Side.RIGHT, range.row, range.matches);
    }
  }

  private void offerFirst(int firstPoint, int endPoint, long position) {
    for (int from = firstPoint + bucket.size(), to = endPoint + bucket.size();
        from < to;
        from = (from + 1) / 2, to /= 2) {
      if (from % 2 == 1) {
        firsts[from] = Math.min(firsts[from], position);
      }
      if (to % 2 == 1) {
        firsts[to - 1] = Math.min(firsts[to - 1], position);
      }
    }
  }

  /** Reads the ranges again, now that each point's first is known. */
  private void pairFirsts(Run candidates) throws IOException {
    for (int node = 2; node < firsts.length; node++) {
      firsts[node] = Math.min(firsts[node], firsts[node / 2]);
    }
    long[] positions = Arrays.copyOfRange(firsts, bucket.size(), firsts.length);
    int[] points = IntStream.range(0, bucket.size()).toArray();
    new ItemSort(positions, points).sort(0, points.length, (a, b) -> 0);
    for (Run.Reader<Entry> ranges = candidates.read(cursor); ranges.next(); ) {
      int at = Arrays.binarySearch(positions, cursor.position);
      while (at > 0 && positions[at - 1] == cursor.position) {
        at--;
      }
      for (; at >= 0 && at < points.length && positions[at] == cursor.position; at++) {
        if (out.wantsPairs(1)) {
          out.pair(bucket.get(points[at]).row, cursor.row);
        }
      }
    }
  }

  private void completePoints() throws IOException {
    long matches = 0;
    for (int point = 0; point < bucket.size(); point++) {
      matches += steps[point];
      if (matches == 0) {
        out.stats().countMiss(keyPresent.get(point) || !condition.hasKey());
      }
      out.complete(Side.LEFT, bucket.get(point).row, matches);
    }
  }
}
