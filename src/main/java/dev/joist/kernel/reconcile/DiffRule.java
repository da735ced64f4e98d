package dev.joist.kernel.reconcile;

import dev.joist.job.Side;
import dev.joist.kernel.join.Emitter;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchWriter;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.row.RowTemplate;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a diff compares two rows, and what it writes of them.
 *
 * @param join the number of its join
 * @param before the old side, which is the left
 * @param after the new side
 * @param columns the compared columns, in the order of their values in a cell
 * @param wholeRows whether a changed row gives both its versions, not a row for each value
 */
public record DiffRule(
    int join, Version before, Version after, List<Compared> columns, boolean wholeRows)
    implements Emitter {
  /** The columns that a diff makes itself, by their place in {@link Version#made}. */
  public static final List<String> MADE_COLUMNS = List.of("change", "column", "old", "new");

  /** The place after those, which has the address of the new row. */
  public static final int NEW_ADDRESS = MADE_COLUMNS.size();

  /**
   * One side of a diff. If the values are text, the compared and shown cells are the same cell.
   * Unless the cells are verbatim, each value has a length prefix.
   *
   * @param comparedCell has the same bytes as the other side's if the values are the same
   * @param shownCell has the values as they are written
   * @param verbatim the encoder of the cell, if it is text as one of the two files has it
   * @param input the number of its first input
   * @param origins that of each compared column's values
   * @param addressCell has its row's address, if an expression on the result may have to name it
   * @param template writes one of its rows, as the left, with the made columns as the right
   * @param made how those are encoded
   */
  public record Version(
      int comparedCell,
      int shownCell,
      @Nullable ReversibleCellEncoder verbatim,
      int input,
      List<Integer> origins,
      int addressCell,
      RowTemplate template,
      RowLayout made)
      implements Serializable {}

  /**
   * One compared column.
   *
   * @param nullIsEmpty whether either side has it from text, which cannot tell the two apart
   * @param showsKinds whether it is compared as JSON, in which a string is no number
   */
  public record Compared(String name, Equality equality, boolean nullIsEmpty, boolean showsKinds)
      implements Serializable {}

  /** Returns whether rows with the same bytes are the same. */
  public static boolean trustsBytes(List<Compared> columns) {
    return columns.stream().allMatch(column -> column.equality().trustsBytes());
  }

  Version side(Side side) {
    return side == Side.LEFT ? before : after;
  }

  @Override
  public MatchConsumer open(JoinCondition condition, MatchWriter writer) {
    return CurrencyCheck.before(new DiffWriter(this, writer), join, condition);
  }
}
