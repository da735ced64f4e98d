package dev.joist.kernel.join;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.RangeList;
import dev.joist.kernel.compare.Segments;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.JoinStats;

/**
 * Finds the ranges of a {@link SortedIndex} that each row of a left batch overlaps. It counts them
 * without listing them, and keeps count of how often each range was found. For one thread.
 */
public final class OverlapFinder {
  private final RangeCondition.Overlap overlap;
  private final int cell;
  private final Segments segments;
  private final SortedRanks search;
  private final SegmentCounts counts;
  private final SortValue start = new SortValue();
  private final SortValue end = new SortValue();

  /** The segments in which each row begins and ends. Points have one array for both. */
  private final int[] froms = new int[RowBatch.MAX_ROWS];

  private final int[] tos;
  private long keyed;
  private long multiple;

  public OverlapFinder(JoinCondition condition, RangeCondition.Overlap overlap, SortedIndex index) {
    this.overlap = overlap;
    cell = condition.left().comparedCell();
    segments = requireNonNull(index.segments());
    search = new SortedRanks(index);
    counts = new SegmentCounts(segments);
    tos = overlap.left() == RangeCondition.Form.POINT ? froms : new int[RowBatch.MAX_ROWS];
  }

  /** Moves to a batch, and returns its rows that overlap a range. */
  public long find(RowBatch rows) {
    keyed = search.findKeys(rows);
    byte[] bytes = rows.cellBytes(cell);
    for (long rest = keyed; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      search.spans[row] = overlap.left().first(bytes, rows.cell(cell, row));
    }
    search.rank(bytes, keyed, true, froms);
    long matched = 0;
    long several = 0;
    for (long rest = tos == froms ? keyed : rankEnds(rows); rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      long count = count(row);
      matched |= -count >>> 63 << row;
      several |= (1 - count) >>> 63 << row;
    }
    multiple = several;
    counts.add(froms, tos, matched);
    return matched;
  }

  /** Returns the rows whose range is not empty. */
  private long rankEnds(RowBatch rows) {
    byte[] bytes = rows.cellBytes(cell);
    long filled = 0;
    for (long rest = keyed; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      start.read(bytes, search.spans[row]);
      search.spans[row] = overlap.left().last(bytes, rows.cell(cell, row));
      filled |= overlap.left().reaches(end.read(bytes, search.spans[row]), start) ? 1L << row : 0;
    }
    search.rankFrom(froms, bytes, filled, overlap.left().includesEnd(), tos);
    return filled;
  }

  long multiple() {
    return multiple;
  }

  /** Returns how many ranges a row overlaps that has any. */
  public int count(int row) {
    return segments.count(froms[row], tos[row]);
  }

  /** Returns the lowest of those. */
  public int first(int row) {
    return segments.first(froms[row], tos[row]);
  }

  /**
   * Prefetches what {@link #list} reads for a set of rows. The result only keeps the loads alive.
   */
  long prefetch(long rows) {
    return segments.prefetch(froms, rows);
  }

  /** Puts the ranges that a row overlaps in a list, in their order. */
  public void list(int row, RangeList into) {
    segments.list(froms[row], tos[row], into);
  }

  void countMisses(long matched, JoinStats stats) {
    search.countMisses(keyed, matched, stats);
  }

  public SegmentCounts counts() {
    return counts;
  }
}
