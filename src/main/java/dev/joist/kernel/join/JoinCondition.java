package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a join match: those with equal keys, and of those any that an order chooses. It
 * says nothing of what is done with them.
 *
 * @param left how the left's rows are encoded
 * @param right how the right's are
 * @param matches which of a left row's matches make pairs
 * @param order how their compared cells must relate, unless equal keys are all that counts. With
 *     one, only the right can be built.
 * @param near how far apart the values of each compared cell may be, in seconds for times, if there
 *     is no order
 */
public record JoinCondition(
    RowLayout left,
    RowLayout right,
    Matches matches,
    @Nullable RangeCondition order,
    List<BigDecimal> near)
    implements Serializable {
  /** For its place, its key's number, its window of candidates and its rank in a sort. */
  private static final int NEAR_BYTES_PER_ROW = 48;

  public JoinCondition(
      RowLayout left, RowLayout right, Matches matches, @Nullable RangeCondition order) {
    this(left, right, matches, order, List.of());
  }

  /** Which of a left row's matches make pairs. All of them are counted. */
  public enum Matches {
    ALL,
    /** The first by file and line, which needs the right as the build side. */
    FIRST,
    /** Each row is in at most one pair, and the other rows are no matches. */
    PAIRED,
    /** Likewise, and every row of a key but its first on that side is surplus, matched or not. */
    UNIQUE
  }

  public Needs needs() {
    boolean hashes = order == null && !needsWholeKeys();
    return new Needs(
        needsWholeKeys()
            ? Set.of()
            : hashes && matches == Matches.ALL ? Set.of(Side.LEFT, Side.RIGHT) : Set.of(Side.RIGHT),
        holdsBothSides(),
        hashes,
        hashes,
        hashes,
        extraBytesPerRow());
  }

  public boolean isPaired() {
    return matches == Matches.PAIRED || matches == Matches.UNIQUE;
  }

  /**
   * Returns whether one task must see all of a key's rows on both sides, so that none is broadcast.
   */
  public boolean needsWholeKeys() {
    return isPaired() || !near.isEmpty();
  }

  /** Returns whether the left's rows of a partition take memory too, not only the right's. */
  public boolean holdsBothSides() {
    return matches == Matches.UNIQUE || !near.isEmpty();
  }

  public RowLayout layout(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /** Returns this condition for rows that carry their ids: the left's, and perhaps the right's. */
  public JoinCondition withRowIds(boolean rightToo) {
    return new JoinCondition(
        left.withRowId(), rightToo ? right.withRowId() : right, matches, order, near);
  }

  /** Returns whether the table must be of the right's rows, even if they are more. */
  public boolean mustBuildRight() {
    return matches == Matches.FIRST || order != null || right.key().cleans();
  }

  /** Returns the memory that a table of these rows takes. */
  public long memoryBytes(List<Slice> slices) {
    return slices.stream()
        .mapToLong(slice -> slice.memoryBytes() + (long) extraBytesPerRow() * slice.rows())
        .sum();
  }

  public boolean matchMissing() {
    return left.key().matchMissing();
  }

  /** Returns how many pairs a left row with this many matches makes. */
  public long pairsOf(long matchCount) {
    return matches == Matches.FIRST ? Math.min(matchCount, 1) : matchCount;
  }

  /** Returns an empty build side for the rows of one side. */
  public BuildSide newBuildSide(Side side) {
    return order == null ? new HashTable(this, side) : new SortedIndex(this, order);
  }

  /** Returns what a built row takes, beyond its {@link Slice#memoryBytes}. */
  public int extraBytesPerRow() {
    return order == null
        ? (near.isEmpty() ? 0 : NEAR_BYTES_PER_ROW + Long.BYTES * near.size())
        : SortedIndex.extraBytesPerRow(order);
  }

  public boolean hasKey() {
    return !left.key().labelOnly();
  }

  /** Returns whether any row could match this one. */
  public boolean canMatch(Side side, Row row) {
    return layout(side).canMatch(row);
  }
}
