package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a join match. It says nothing of what is done with them.
 *
 * @param left how the left's rows are encoded
 * @param right how the right's are
 * @param residual what a pair must satisfy besides, if anything
 * @param selection which of a left row's candidates become its partners
 * @param reduction how several become one, if the selection is {@link Selection.Reduced}
 * @param algorithm what finds them
 */
public record JoinCondition(
    RowLayout left,
    RowLayout right,
    @Nullable Residual residual,
    Selection selection,
    @Nullable Reduction reduction,
    JoinAlgorithm algorithm)
    implements Serializable {
  public Needs needs() {
    return algorithm.needs();
  }

  public RowLayout layout(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /** Returns this condition for rows that carry their ids: the left's, and perhaps the right's. */
  public JoinCondition withRowIds(boolean rightToo) {
    return new JoinCondition(
        left.withRowId(),
        rightToo ? right.withRowId() : right,
        residual,
        selection,
        reduction,
        algorithm);
  }

  public JoinCondition withKeys(KeyRule ofLeft, KeyRule ofRight) {
    return new JoinCondition(
        left.withKey(ofLeft), right.withKey(ofRight), residual, selection, reduction, algorithm);
  }

  public JoinCondition withAlgorithm(JoinAlgorithm other) {
    return new JoinCondition(left, right, residual, selection, reduction, other);
  }

  /** Returns the memory that a table of these rows takes. */
  public long memoryBytes(List<Slice> slices) {
    return slices.stream().mapToLong(Slice::memoryBytes).sum()
        + needs().bytesPerRow() * Slice.totalRows(slices);
  }

  public boolean matchMissing() {
    return left.key().matchMissing();
  }

  /** Returns how many pairs a left row with this many candidates makes. */
  public long pairsOf(long candidates) {
    return selection.pairsOf(candidates);
  }

  /** Returns an empty build side for the rows of one side. */
  public BuildSide newBuildSide(Side side) {
    return algorithm.newBuildSide(this, side);
  }

  public boolean hasKey() {
    return !left.key().labelOnly();
  }

  /** Returns whether any row could match this one. */
  public boolean canMatch(Side side, Row row) {
    return layout(side).canMatch(row);
  }
}
