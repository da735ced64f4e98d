package dev.joist.kernel.search;

import dev.joist.job.Side;
import dev.joist.kernel.compare.NeighbourChoice;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.SortedValues;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.join.SortedIndex;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * The nearest right row that passes the residual. It walks outwards from the left's value, so it
 * tests no farther row.
 *
 * @param takesTies whether every row that has that row's value is a candidate too
 */
public record NearestSearch(RangeCondition.AsOf asOf, boolean takesTies)
    implements CandidateSearch, CandidateSearch.Locality {
  @Override
  public String name() {
    return "walk through sorted values";
  }

  @Override
  public int bytesPerRow() {
    return SortedIndex.extraBytesPerRow(asOf);
  }

  @Override
  public Supplier<Finder> index(JoinCondition condition, NumberedRows rows) {
    SortedIndex index =
        SortedIndex.of(rows, condition.right().newRow(), condition.right().comparedCell(), asOf);
    return () -> new Walk(index, condition.left().comparedCell());
  }

  private final class Walk implements Finder {
    private final SortedIndex index;
    private final int cell;
    private final NeighbourChoice choice = new NeighbourChoice(asOf);
    private final SortValue value = new SortValue();
    private final SortValue below = new SortValue();
    private final SortValue beyond = new SortValue();

    Walk(SortedIndex index, int cell) {
      this.index = index;
      this.cell = cell;
    }

    @Override
    public void find(RowBatch lefts, int row, int group, IntPredicate passes, Found out)
        throws IOException {
      SortedValues values = index.values();
      int upper =
          index.rank(
              group,
              value.read(lefts.cellBytes(cell), lefts.cell(cell, row)),
              asOf.passesEquals(),
              below);
      int lower = upper - 1;
      while (true) {
        NeighbourChoice.Choice next =
            choice.choose(
                lower < index.groupStarts()[group] ? null : values.read(lower, below),
                value,
                upper == index.groupStarts()[group + 1] ? null : values.read(upper, beyond));
        if (next == NeighbourChoice.Choice.NEITHER) {
          return;
        }
        int at = next == NeighbourChoice.Choice.LOWER ? lower-- : upper++;
        if (passes.test(values.item(at))) {
          out.accept(values.item(at));
          if (takesTies) {
            findTies(group, at, next == NeighbourChoice.Choice.LOWER ? -1 : 1, passes, out);
          }
          return;
        }
      }
    }

    private void findTies(int group, int nearest, int step, IntPredicate passes, Found out)
        throws IOException {
      SortedValues values = index.values();
      values.read(nearest, below);
      for (int at = nearest + step;
          at >= index.groupStarts()[group]
              && at < index.groupStarts()[group + 1]
              && values.read(at, beyond).compare(below) == 0;
          at += step) {
        if (passes.test(values.item(at))) {
          out.accept(values.item(at));
        }
      }
    }
  }

  private static SortValue valueOf(RowLayout layout, Row row) {
    return new SortValue().read(row.bytes(), layout.comparedCell(row));
  }

  private boolean isLower(SortValue right, SortValue left) {
    return right.compare(left) < (asOf.passesEquals() ? 1 : 0);
  }

  private boolean isInReach(SortValue right, SortValue left) {
    boolean lower = isLower(right, left);
    return new NeighbourChoice(asOf).choose(lower ? right : null, left, lower ? null : right)
        != NeighbourChoice.Choice.NEITHER;
  }

  @Override
  public boolean admits(JoinCondition condition, Row left, Row right) {
    return isInReach(valueOf(condition.right(), right), valueOf(condition.left(), left));
  }

  /**
   * Of rows with one value, the last is nearest from above and the first from below, as when there
   * is no residual.
   */
  @Override
  public Optional<Nearness> nearness(JoinCondition condition) {
    NeighbourChoice choice = new NeighbourChoice(asOf);
    return Optional.of(
        (left, one, onePlace, other, otherPlace) -> {
          SortValue value = valueOf(condition.left(), left);
          SortValue first = valueOf(condition.right(), one);
          SortValue second = valueOf(condition.right(), other);
          boolean lower = isLower(first, value);
          if (lower != isLower(second, value)) {
            return (choice.choose(lower ? first : second, value, lower ? second : first)
                        == NeighbourChoice.Choice.LOWER)
                    == lower
                ? -1
                : 1;
          }
          int order =
              first.compare(second) != 0 || takesTies
                  ? first.compare(second)
                  : Long.compare(onePlace, otherPlace);
          return lower ? -order : order;
        });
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
    return left.overlaps(right)
        || (right.greatest().compare(left.least()) < 0
            ? isInReach(right.greatest(), left.least())
            : isInReach(right.least(), left.greatest()));
  }
}
