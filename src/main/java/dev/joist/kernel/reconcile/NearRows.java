package dev.joist.kernel.reconcile;

import dev.joist.job.Side;
import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.KeyCounter;
import dev.joist.kernel.join.PairTest;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.util.List;

/**
 * One side of a {@link NearJoin} in memory. A row is known by its number, which follows file order.
 */
final class NearRows {
  static final int NONE = -1;

  /**
   * The numbers of the rows that can match, grouped by key and then sorted by one compared value.
   */
  final int[] sorted;

  /**
   * For each row, the stretch of the other side's {@link #sorted} that is near it by that value.
   */
  final int[] from;

  final int[] to;

  private final Bytes arena;
  private final Side side;
  private final PairTest test;
  private final JoinStats stats;
  private final Row row;
  private final int parts;
  private final int[] offsets;
  private final int[] keys;
  private final long[] values;
  private final long[] ranks;
  private final ItemSort sort;
  private final SortValue one = new SortValue();
  private final SortValue other = new SortValue();
  private int[] keyStarts = new int[0];

  /** Loads the rows, and numbers their keys with a counter that both sides share. */
  NearRows(
      JoinCondition condition,
      Side side,
      List<Slice> slices,
      KeyCounter counter,
      PairTest test,
      JoinStats stats)
      throws IOException {
    this.side = side;
    this.test = test;
    this.stats = stats;
    RowLayout layout = condition.layout(side);
    int count = Math.toIntExact(Slice.totalRows(slices));
    arena = Slice.together(slices);
    row = layout.newRow();
    parts = layout.comparedCells().size();
    sorted = new int[count];
    from = new int[count];
    to = new int[count];
    offsets = new int[count];
    keys = new int[count];
    values = new long[Math.multiplyExact(count, parts)];
    ranks = new long[count];
    sort = new ItemSort(ranks, sorted);
    for (int number = 0, at = 0; number < count; number++) {
      offsets[number] = at;
      at = row.read(arena.array(), at);
      keys[number] =
          !layout.canMatch(row) ? NONE : condition.hasKey() ? counter.add(row, row.hash(), 0) : 0;
      for (int part = 0; part < parts; part++) {
        values[number * parts + part] = row.cell(layout.comparedCells().get(part));
      }
    }
  }

  void groupByKey(int keyCount) {
    keyStarts = new int[keyCount + 1];
    for (int key : keys) {
      if (key != NONE) {
        keyStarts[key]++;
      }
    }
    for (int key = 1; key <= keyCount; key++) {
      keyStarts[key] += keyStarts[key - 1];
    }
    for (int number = keys.length - 1; number >= 0; number--) {
      if (keys[number] != NONE) {
        sorted[--keyStarts[keys[number]]] = number;
      }
    }
  }

  void sort(int key, int part) {
    if (end(key) - start(key) < 2) {
      return;
    }
    for (int at = start(key); at < end(key); at++) {
      ranks[at] = value(sorted[at], part, one).high();
    }
    sort.sort(start(key), end(key), (a, b) -> value(a, part, one).compare(value(b, part, other)));
  }

  /**
   * Finds the stretch that is near each of a key's rows, once both sides are sorted. Returns the
   * sum of their lengths.
   */
  long findCandidates(int key, int part, NearRows others, Gaps gaps) {
    long candidates = 0;
    int lower = others.start(key);
    int upper = lower;
    for (int at = start(key); at < end(key); at++) {
      value(sorted[at], part, one);
      while (lower < others.end(key)
          && others.value(others.sorted[lower], part, other).compare(one) < 0
          && !gaps.isNear(part, one, other)) {
        lower++;
      }
      upper = Math.max(upper, lower);
      while (upper < others.end(key)
          && gaps.isNear(part, one, others.value(others.sorted[upper], part, other))) {
        upper++;
      }
      from[sorted[at]] = lower;
      to[sorted[at]] = upper;
      candidates += upper - lower;
    }
    return candidates;
  }

  /** Returns whether a row matches one of the other side's in its stretch. */
  boolean matches(int number, NearRows others, int candidate, Gaps gaps) {
    // The stretch was found by one compared value, so only further ones can be too far.
    return (parts == 1 || isNear(number, others, candidate, gaps))
        && (test.passesAll()
            || (side == Side.LEFT
                ? test.passes(row(number), others.row(candidate), stats)
                : test.passes(others.row(candidate), row(number), stats)));
  }

  private boolean isNear(int number, NearRows others, int candidate, Gaps gaps) {
    for (int part = 0; part < parts; part++) {
      if (!gaps.isNear(part, value(number, part, one), others.value(candidate, part, other))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether a row prefers one row of the other side to a second: the closer, or else the
   * earlier.
   */
  boolean prefers(int number, NearRows others, int first, int second) {
    for (int part = 0; part < parts; part++) {
      value(number, part, one);
      int order =
          SortValue.compareGaps(
              one,
              others.value(first, part, others.one),
              one,
              others.value(second, part, others.other));
      if (order != 0) {
        return order < 0;
      }
    }
    return first < second;
  }

  private SortValue value(int number, int part, SortValue cursor) {
    return cursor.read(arena.array(), values[number * parts + part]);
  }

  int count() {
    return offsets.length;
  }

  /** Returns the number of a row's key, or {@link #NONE} if it can match nothing. */
  int key(int number) {
    return keys[number];
  }

  int start(int key) {
    return keyStarts[key];
  }

  int end(int key) {
    return keyStarts[key + 1];
  }

  /** Returns a row, which is valid until the next call. */
  Row row(int number) {
    row.read(arena.array(), offsets[number]);
    return row;
  }
}
