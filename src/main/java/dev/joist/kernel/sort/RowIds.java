package dev.joist.kernel.sort;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.io.IOException;

/**
 * Gives the rows of one task their ids: numbers that rise in the order of a job's rows. They lie
 * about evenly in the task's range, so a share of all ids is a like share of the rows.
 */
public final class RowIds implements RowBatch.Sink {
  /** Every id is below two to this power. */
  public static final int BITS = 62;

  private final RowBatch.Sink out;
  private final RowBatch withIds;
  private final int cell;
  private final Bytes words = new Bytes();
  private final long step;
  private final long evenEnd;
  private long next;

  /**
   * RowIds from one number to below another.
   *
   * @param layout that of the rows as they are read
   */
  public RowIds(RowLayout layout, long from, long to, long expectedRows, RowBatch.Sink out) {
    this.out = out;
    withIds = layout.withRowId().newBatch();
    cell = layout.rowIdCell();
    next = from;
    // The rest is for any number of rows beyond those that were expected.
    evenEnd = to - (to - from) / 16;
    step =
        Math.max(1, (evenEnd - from) / (expectedRows + expectedRows / 8 + 64 * RowBatch.MAX_ROWS));
    words.extend(Long.BYTES * RowBatch.MAX_ROWS);
  }

  @Override
  public void accept(RowBatch rows) throws IOException {
    withIds.select(rows, rows.all());
    byte[] bytes = words.array();
    withIds.moveCells(cell, bytes);
    long distance = evenEnd - next > RowBatch.MAX_ROWS * step ? step : 1;
    for (int row = 0, at = 0; row < rows.count(); row++, at += Long.BYTES) {
      Swar.setWord(bytes, at, next);
      next += distance;
      withIds.setCell(cell, row, Span.of(at, at + Long.BYTES));
    }
    out.accept(withIds);
  }
}
