package dev.joist.kernel.search;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.Segments;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.join.SortedIndex;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** The right rows whose range holds the left's value. */
public record RangeSearch(RangeCondition.Overlap range)
    implements CandidateSearch, CandidateSearch.Locality {
  @Override
  public String name() {
    return "test of each range that holds a value";
  }

  @Override
  public int bytesPerRow() {
    return SortedIndex.extraBytesPerRow(range);
  }

  @Override
  public Supplier<Finder> index(JoinCondition condition, NumberedRows rows) {
    SortedIndex index =
        SortedIndex.of(rows, condition.right().newRow(), condition.right().comparedCell(), range);
    Segments segments = requireNonNull(index.segments());
    int cell = condition.left().comparedCell();
    return () ->
        new Finder() {
          private final SortValue value = new SortValue();
          private final SortValue cursor = new SortValue();
          private int[] listed = new int[16];

          @Override
          public void find(RowBatch lefts, int row, int group, IntPredicate passes, Found out)
              throws IOException {
            int segment =
                index.rank(
                    group, value.read(lefts.cellBytes(cell), lefts.cell(cell, row)), true, cursor);
            int count = segments.depth(segment);
            if (count > 0) {
              listed = listed.length < count ? new int[2 * count] : listed;
              segments.list(segment, listed);
            }
            for (int i = 0; i < count; i++) {
              out.accept(listed[i]);
            }
          }
        };
  }

  @Override
  public boolean admits(JoinCondition condition, Row left, Row right) {
    return range.holds(
        right.bytes(),
        condition.right().comparedCell(right),
        new SortValue().read(left.bytes(), condition.left().comparedCell(left)));
  }

  @Override
  public Optional<Locality> locality() {
    return Optional.of(this);
  }

  @Override
  public long least(Side side, byte[] bytes, long cell) {
    return side == Side.LEFT ? cell : range.first(bytes, cell);
  }

  @Override
  public long greatest(Side side, byte[] bytes, long cell) {
    return side == Side.LEFT ? cell : range.last(bytes, cell);
  }

  @Override
  public boolean mayMeet(Extent left, Extent right) {
    return left.overlaps(right);
  }
}
