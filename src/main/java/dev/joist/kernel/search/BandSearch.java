package dev.joist.kernel.search;

import dev.joist.job.Side;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.join.SortedIndex;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.reconcile.Gaps;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The right rows whose values are all near the left's. It has them sorted by each value, and goes
 * through the window that is narrowest for the row at hand.
 *
 * @param distances how far apart the values of each compared cell may be, in seconds for times
 */
public record BandSearch(List<BigDecimal> distances)
    implements CandidateSearch, CandidateSearch.Locality {
  @Override
  public String name() {
    return "test of each row that is near";
  }

  @Override
  public int bytesPerRow() {
    return SortedIndex.POINT_BYTES * distances.size();
  }

  @Override
  public Supplier<Finder> index(JoinCondition condition, NumberedRows rows) {
    List<SortedIndex> indexes =
        condition.right().comparedCells().stream()
            .map(cell -> SortedIndex.ofPoints(rows, condition.right().newRow(), cell))
            .toList();
    return () -> new Windows(condition, rows, indexes);
  }

  private final class Windows implements Finder {
    private final JoinCondition condition;
    private final NumberedRows rows;
    private final List<SortedIndex> indexes;
    private final Gaps gaps = new Gaps(distances);
    private final SortValue[] sought =
        Stream.generate(SortValue::new).limit(distances.size()).toArray(SortValue[]::new);
    private final SortValue cursor = new SortValue();
    private final Row candidate;

    Windows(JoinCondition condition, NumberedRows rows, List<SortedIndex> indexes) {
      this.condition = condition;
      this.rows = rows;
      this.indexes = indexes;
      candidate = condition.right().newRow();
    }

    @Override
    public void find(RowBatch lefts, int row, int group, IntPredicate passes, Found out)
        throws IOException {
      int best = 0;
      int from = 0;
      int to = Integer.MAX_VALUE;
      for (int part = 0; part < sought.length; part++) {
        int cell = condition.left().comparedCells().get(part);
        sought[part].read(lefts.cellBytes(cell), lefts.cell(cell, row));
        SortedIndex index = indexes.get(part);
        int middle = index.rank(group, sought[part], false, cursor);
        int first = firstThatIs(true, part, index.groupStarts()[group], middle);
        int end = firstThatIs(false, part, middle, index.groupStarts()[group + 1]);
        if (end - first < to - from) {
          best = part;
          from = first;
          to = end;
        }
      }
      for (int at = from; at < to; at++) {
        int right = indexes.get(best).values().item(at);
        if (sought.length == 1 || isNear(rows.read(right, candidate))) {
          out.accept(right);
        }
      }
    }

    /** Searches values that are all on one side of the one sought. */
    private int firstThatIs(boolean near, int part, int from, int to) {
      int lower = from;
      for (int upper = to; lower < upper; ) {
        int middle = (lower + upper) >>> 1;
        if (gaps.isNear(part, sought[part], indexes.get(part).values().read(middle, cursor))
            == near) {
          upper = middle;
        } else {
          lower = middle + 1;
        }
      }
      return lower;
    }

    private boolean isNear(Row right) {
      for (int part = 0; part < sought.length; part++) {
        if (!gaps.isNear(part, sought[part], value(condition.right(), right, part, cursor))) {
          return false;
        }
      }
      return true;
    }
  }

  private static SortValue value(RowLayout layout, Row row, int part, SortValue into) {
    return into.read(row.bytes(), row.cell(layout.comparedCells().get(part)));
  }

  @Override
  public boolean admits(JoinCondition condition, Row left, Row right) {
    Gaps gaps = new Gaps(distances);
    return IntStream.range(0, gaps.parts())
        .allMatch(
            part ->
                gaps.isNear(
                    part,
                    value(condition.left(), left, part, new SortValue()),
                    value(condition.right(), right, part, new SortValue())));
  }

  @Override
  public Optional<Locality> locality() {
    return Optional.of(this);
  }

  @Override
  public long least(Side side, byte[] bytes, long cell) {
    return cell;
  }

  @Override
  public long greatest(Side side, byte[] bytes, long cell) {
    return cell;
  }

  @Override
  public boolean mayMeet(Extent left, Extent right) {
    Gaps gaps = new Gaps(distances);
    return left.overlaps(right)
        || gaps.isNear(0, left.least(), right.greatest())
        || gaps.isNear(0, left.greatest(), right.least());
  }
}
