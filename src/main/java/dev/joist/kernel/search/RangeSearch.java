package dev.joist.kernel.search;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.RangeList;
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

/** The right rows whose range overlaps the left's, or holds its value. */
public record RangeSearch(RangeCondition.Overlap overlap)
    implements CandidateSearch, CandidateSearch.Locality {
  @Override
  public String name() {
    return overlap.left() == RangeCondition.Form.POINT
        ? "test of each range that holds a value"
        : "test of each range that overlaps";
  }

  @Override
  public int bytesPerRow() {
    return SortedIndex.extraBytesPerRow(overlap);
  }

  @Override
  public Supplier<Finder> index(JoinCondition condition, NumberedRows rows) {
    SortedIndex index =
        SortedIndex.of(rows, condition.right().newRow(), condition.right().comparedCell(), overlap);
    Segments segments = requireNonNull(index.segments());
    int cell = condition.left().comparedCell();
    RangeCondition.Form form = overlap.left();
    return () ->
        new Finder() {
          private final SortValue start = new SortValue();
          private final SortValue end = new SortValue();
          private final SortValue cursor = new SortValue();
          private final RangeList listed = new RangeList();

          @Override
          public void find(RowBatch lefts, int row, int group, IntPredicate passes, Found out)
              throws IOException {
            byte[] bytes = lefts.cellBytes(cell);
            start.read(bytes, form.first(bytes, lefts.cell(cell, row)));
            end.read(bytes, form.last(bytes, lefts.cell(cell, row)));
            if (!form.reaches(end, start)) {
              return;
            }
            int from = index.rank(group, start, true, cursor);
            segments.list(
                from,
                form == RangeCondition.Form.POINT
                    ? from
                    : index.rank(group, end, form.includesEnd(), cursor),
                listed);
            for (int i = 0; i < listed.size(); i++) {
              out.accept(listed.get(i));
            }
          }
        };
  }

  @Override
  public boolean admits(JoinCondition condition, Row left, Row right) {
    return overlap.holds(
        left.bytes(),
        condition.left().comparedCell(left),
        right.bytes(),
        condition.right().comparedCell(right));
  }

  @Override
  public Optional<Locality> locality() {
    return Optional.of(this);
  }

  @Override
  public long least(Side side, byte[] bytes, long cell) {
    return overlap.side(side).first(bytes, cell);
  }

  @Override
  public long greatest(Side side, byte[] bytes, long cell) {
    return overlap.side(side).last(bytes, cell);
  }

  @Override
  public boolean hasRanges(Side side) {
    return overlap.side(side) != RangeCondition.Form.POINT;
  }

  @Override
  public boolean mayMeet(Extent left, Extent right) {
    return left.overlaps(right);
  }
}
