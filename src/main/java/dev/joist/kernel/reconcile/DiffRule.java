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
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a diff compares two rows, and what it writes of them.
 *
 * @param before the old side, which is the left
 * @param after the new side
 * @param columns the compared columns, in the order of their values in a cell
 * @param verbatim the encoder of the sides' cells, if they stay as two files of one dialect have
 *     them
 * @param wholeRows whether a changed row gives both its versions, not a row for each value
 */
public record DiffRule(
    Version before,
    Version after,
    List<Compared> columns,
    @Nullable ReversibleCellEncoder verbatim,
    boolean wholeRows)
    implements Emitter {
  /** The columns that a diff makes itself, by their place in {@link Version#made}. */
  public static final List<String> MADE_COLUMNS = List.of("change", "column", "old", "new");

  /**
   * One side of a diff. If the values are text, the compared and shown cells are the same cell.
   * Unless the cells are verbatim, each value has a length prefix.
   *
   * @param comparedCell has the same bytes as the other side's if the values are the same
   * @param shownCell has the values as they are written
   * @param template writes one of its rows, as the left, with the made columns as the right
   * @param made how those are encoded
   */
  public record Version(int comparedCell, int shownCell, RowTemplate template, RowLayout made)
      implements Serializable {}

  /**
   * One compared column.
   *
   * @param name its name
   * @param sameness when two of its values are the same
   * @param tolerance how far apart its numbers may be, if they need not be equal
   * @param decimalCommas the sides whose numbers have one
   * @param nullIsEmpty whether either side has it from text, which cannot tell the two apart
   */
  public record Compared(
      String name,
      Sameness sameness,
      @Nullable BigDecimal tolerance,
      Set<Side> decimalCommas,
      boolean nullIsEmpty)
      implements Serializable {}

  /** When two values whose compared forms differ are the same after all. */
  public enum Sameness {
    /** Never, unless there is a tolerance. */
    TEXT,
    /** If they are objects or arrays, and equal as JSON. */
    NESTED,
    /** If they are equal as JSON. That is their compared form, so a string is no number. */
    JSON,
    /**
     * The values already matched as keys, so they are the same unless their currencies differ, or
     * one is null and the other empty.
     */
    KEY
  }

  Version side(Side side) {
    return side == Side.LEFT ? before : after;
  }

  @Override
  public MatchConsumer open(JoinCondition condition, MatchWriter writer) {
    return new DiffWriter(this, writer);
  }
}
