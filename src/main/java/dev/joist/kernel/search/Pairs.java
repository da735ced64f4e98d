package dev.joist.kernel.search;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import org.jspecify.annotations.Nullable;

/** A batch of candidate pairs, in the order of their left rows. For one thread. */
public final class Pairs {
  final int[] leftRows = new int[RowBatch.MAX_ROWS];
  final int[] rightRows = new int[RowBatch.MAX_ROWS];
  private final int[] offsets = new int[RowBatch.MAX_ROWS];
  private final RowBatch partners;
  private final Row cursor;
  private RowBatch lefts;
  private @Nullable Row left;
  private int leftRow;

  Pairs(JoinCondition condition) {
    partners = condition.right().newBatch();
    lefts = condition.left().newBatch();
    cursor = condition.right().newRow();
  }

  /** Moves to the next left rows. */
  void begin(RowBatch rows) {
    lefts = rows;
    left = null;
  }

  /** Reads the right rows of the first pairs. */
  void gather(NumberedRows rights, int count) {
    for (int pair = 0; pair < count; pair++) {
      offsets[pair] = rights.offset(rightRows[pair]);
    }
    partners.gather(rights.bytes(), offsets, count);
  }

  /** Returns the left rows, of which several pairs may share one. */
  public RowBatch lefts() {
    return lefts;
  }

  /** Returns the number of a pair's row among the {@link #lefts}. */
  public int leftRow(int pair) {
    return leftRows[pair];
  }

  /** Returns the right row of each pair. */
  public RowBatch partners() {
    return partners;
  }

  /** Returns one of the {@link #lefts} as a cursor, which is valid until another is asked for. */
  Row left(int row) {
    if (left == null || leftRow != row) {
      left = lefts.row(row);
      leftRow = row;
    }
    return left;
  }

  /** Returns a pair's right row as a cursor, which is valid until the next call. */
  Row right(int pair) {
    cursor.read(partners.keyBytes(), offsets[pair]);
    return cursor;
  }
}
