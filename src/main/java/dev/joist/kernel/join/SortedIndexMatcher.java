package dev.joist.kernel.join;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.compare.NeighbourChoice;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.Segments;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.SortedValues;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Matches left rows by searching the sorted values of their key in a {@link SortedIndex}. */
final class SortedIndexMatcher implements JoinMatcher {
  private final JoinCondition condition;
  private final RangeCondition rangeCondition;
  private final NumberedRows rights;
  private final SortedIndex index;
  private final SortedValues values;
  private final NumberedRows.GroupFinder groups;
  private final @Nullable NeighbourChoice neighbours;

  /** The matches of each right row in an as-of join, or of each segment in a join on ranges. */
  private final MatchCounts counts;

  private final RowBatch partners;
  private final Row partner;
  private final SortValue value = new SortValue();
  private final SortValue lower = new SortValue();
  private final SortValue upper = new SortValue();

  private final long[] highs = new long[RowBatch.MAX_ROWS];
  private final int[] starts = new int[RowBatch.MAX_ROWS];
  private final int[] ends = new int[RowBatch.MAX_ROWS];
  private final int[] ranks = new int[RowBatch.MAX_ROWS];
  private final int[] lengths = new int[RowBatch.MAX_ROWS];
  private final int[] chosen = new int[RowBatch.MAX_ROWS];
  private int[] listed = new int[16];

  @SuppressWarnings("unused") // Keeps the prefetching loads from being optimized away.
  private long touched;

  SortedIndexMatcher(JoinCondition condition, RangeCondition rangeCondition, SortedIndex index) {
    this.condition = condition;
    this.rangeCondition = rangeCondition;
    rights = index.rows();
    this.index = index;
    values = index.values();
    partners = condition.right().newBatch();
    partner = condition.right().newRow();
    groups = rights.newGroupFinder();
    neighbours =
        rangeCondition instanceof RangeCondition.AsOf asOf ? new NeighbourChoice(asOf) : null;
    Segments segments = index.segments();
    counts = new MatchCounts(segments == null ? rights.count() : segments.count());
  }

  @Override
  public void probe(RowBatch rows, MatchConsumer out) throws IOException {
    long comparable = groups.comparable(rows);
    long keyed = groups.find(rows, comparable);
    rank(rows, keyed);
    long matched =
        neighbours == null
            ? matchRanges(rows, keyed, requireNonNull(index.segments()), out)
            : matchNearest(rows, keyed, neighbours, out);
    out.stats().countMisses(Long.bitCount(comparable & ~keyed), Long.bitCount(keyed & ~matched));
  }

  private void rank(RowBatch rows, long keyed) {
    int cell = condition.left().comparedCell();
    byte[] bytes = rows.cellBytes(cell);
    int[] groupStarts = index.groupStarts();
    // A row with no key searches an empty group.
    System.arraycopy(starts, 0, ends, 0, rows.count());
    for (long rest = keyed; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      highs[row] = SortValue.high(bytes, rows.cell(cell, row));
      starts[row] = groupStarts[groups.group(row)];
      ends[row] = groupStarts[groups.group(row) + 1];
    }
    values.approach(highs, starts, ends, ranks, lengths, rows.count());
    boolean passesEquals =
        !(rangeCondition instanceof RangeCondition.AsOf asOf) || asOf.passesEquals();
    for (long rest = keyed; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      ranks[row] =
          values.rank(
              value.read(bytes, rows.cell(cell, row)), passesEquals, ranks[row], ends[row], lower);
    }
  }

  private long matchNearest(RowBatch rows, long keyed, NeighbourChoice choice, MatchConsumer out)
      throws IOException {
    int cell = condition.left().comparedCell();
    long matched = 0;
    Arrays.fill(chosen, 0);
    for (long rest = keyed; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int rank = ranks[row];
      SortValue below =
          rank == starts[row] ? null : choice.measures() ? values.read(rank - 1, lower) : lower;
      SortValue beyond =
          rank == ends[row] ? null : choice.measures() ? values.read(rank, upper) : upper;
      NeighbourChoice.Choice found =
          choice.choose(below, value.read(rows.cellBytes(cell), rows.cell(cell, row)), beyond);
      if (found != NeighbourChoice.Choice.NEITHER) {
        matched |= 1L << row;
        chosen[row] = found == NeighbourChoice.Choice.LOWER ? rank - 1 : rank;
      }
    }
    // Short loops of their own let the cache misses overlap.
    for (int row = 0; matched != 0 && row < rows.count(); row++) {
      chosen[row] = values.item(chosen[row]);
    }
    counts.increment(chosen, matched);
    pairChosen(rows, matched, 0, out);
    return matched;
  }

  private void pairChosen(RowBatch rows, long matched, long multiple, MatchConsumer out)
      throws IOException {
    if (matched != 0) {
      for (int row = 0; row < rows.count(); row++) {
        chosen[row] = rights.offset(chosen[row]);
      }
      touched += HashLookup.touchRows(rights.bytes(), chosen, rows.count(), 48);
      partners.gather(rights.bytes(), chosen, rows.count());
    }
    out.pairAndComplete(Side.LEFT, rows, partners, matched, multiple);
  }

  private long matchRanges(RowBatch rows, long keyed, Segments segments, MatchConsumer out)
      throws IOException {
    long matched = 0;
    long multiple = 0;
    Arrays.fill(chosen, 0);
    for (long rest = keyed; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      long depth = segments.depth(ranks[row]);
      matched |= -depth >>> 63 << row;
      multiple |= (1 - depth) >>> 63 << row;
      chosen[row] = segments.first(ranks[row]);
    }
    counts.increment(ranks, matched);
    if (multiple == 0 || condition.selection() instanceof Selection.First) {
      pairChosen(rows, matched, multiple, out);
    } else {
      for (int row = 0; row < rows.count(); row++) {
        pairAll(
            rows.row(row),
            ranks[row],
            (matched >>> row & 1) == 0 ? 0 : segments.depth(ranks[row]),
            segments,
            out);
      }
    }
    return matched;
  }

  private void pairAll(Row left, int segment, int matches, Segments segments, MatchConsumer out)
      throws IOException {
    if (matches > 0 && out.wantsPairs(matches)) {
      listed = listed.length < matches ? new int[2 * matches] : listed;
      segments.list(segment, listed);
      for (int i = 0; i < matches; i++) {
        rights.read(listed[i], partner);
        out.pair(left, partner);
      }
    }
    out.complete(Side.LEFT, left, matches);
  }

  @Override
  public byte[] findings() {
    return counts.bytes();
  }

  @Override
  public void addFindings(byte[] others) {
    counts.add(others);
  }

  @Override
  public void finishBuildSide(MatchConsumer out) throws IOException {
    Segments segments = index.segments();
    int[] sums = new int[segments == null ? 0 : segments.count() + 1];
    for (int segment = 1; segment < sums.length; segment++) {
      sums[segment] = sums[segment - 1] + counts.count(segment - 1);
    }
    for (int row = 0; row < rights.count(); row++) {
      rights.read(row, partner);
      out.complete(
          Side.RIGHT,
          partner,
          segments == null
              ? counts.count(row)
              : sums[segments.end(row)] - sums[segments.start(row)]);
    }
  }
}
