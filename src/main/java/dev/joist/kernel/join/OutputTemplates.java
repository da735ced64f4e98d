package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.row.RowTemplate;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a join writes. A template is null if this kind of join gives no such row.
 *
 * @param pair the row for two rows that match
 * @param left what a left row gives alone
 * @param right what a right row gives alone
 * @param fromLeft for each column of the result, whether a pair has it from its left row
 */
public record OutputTemplates(
    @Nullable RowTemplate pair, OneSide left, OneSide right, List<Boolean> fromLeft)
    implements Serializable {

  /**
   * What the rows of one side give alone.
   *
   * @param matched the result's row for a row that has a match
   * @param unmatched the result's row for a row that has none
   * @param setAside the row in this side's file of unmatched rows
   * @param summedCells the cells whose amounts are added up
   */
  public record OneSide(
      @Nullable RowTemplate matched,
      @Nullable RowTemplate unmatched,
      @Nullable RowTemplate setAside,
      List<Integer> summedCells)
      implements Serializable {
    private OneSide withoutSums() {
      return new OneSide(matched, unmatched, setAside, List.of());
    }
  }

  public OneSide side(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /** Returns these templates for rows that have none of their cells, and are only counted. */
  public OutputTemplates withoutSums() {
    return new OutputTemplates(pair, left.withoutSums(), right.withoutSums(), fromLeft);
  }

  /**
   * Returns these templates for a pass whose unmatched rows are only handed on, which needs none.
   */
  public OutputTemplates handingOn() {
    RowTemplate unused = new RowTemplate.Builder().build();
    return new OutputTemplates(
        pair,
        new OneSide(left.matched, null, unused, left.summedCells),
        new OneSide(right.matched, null, unused, right.summedCells),
        fromLeft);
  }
}
