package dev.joist.kernel.sort;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.io.IOException;

/**
 * Gives the rows of one task their ids: numbers that rise with file and line. The ids are spread
 * about evenly over the task's range, so equal ranges of ids hold about equal numbers of rows.
 */
public final class RowIds implements RowBatch.Sink {
  /** Every id is below two to this power. */
  public static final int BITS = 62;

  /** Holds the id of a row that keeps it from the time that it is read, under any strategy. */
  public static final RowLayout.Cell CELL = RowLayout.Cell.empty("id");

  private final RowBatch.Sink out;
  private final RowBatch withIds;
  private final int cell;
  private final Bytes words = new Bytes();
  private final long step;
  private final long evenEnd;
  private long next;

  /**
   * Assigns ids from {@code from} up to, but excluding, {@code to}.
   *
   * @param layout the layout of the rows with their ids: one that has the {@link #CELL}, or else is
   *     {@link RowLayout#withRowId}
   */
  public RowIds(RowLayout layout, long from, long to, long expectedRows, RowBatch.Sink out) {
    this.out = out;
    withIds = layout.newBatch();
    cell = layout.keys() == RowLayout.Keys.WITH_ROW_ID ? layout.rowIdCell() : layout.numberOf(CELL);
    next = from;
    // The last sixteenth of the range is reserved for rows beyond the expected number.
    evenEnd = to - (to - from) / 16;
    step =
        Math.max(1, (evenEnd - from) / (expectedRows + expectedRows / 8 + 64 * RowBatch.MAX_ROWS));
    words.extend(Long.BYTES * RowBatch.MAX_ROWS);
  }

  /** Returns the id in a cell. */
  public static long read(Row row, int cell) {
    return Swar.word(row.bytes(), Span.start(row.cell(cell)));
  }

  /**
   * Returns the id of a pair's right row. A row of totals has none, and its left row has no other
   * pair.
   */
  public static long ofPartner(Row right, int cell) {
    return right.cells() > cell && Span.length(right.cell(cell)) == Long.BYTES
        ? read(right, cell)
        : RowWithId.NO_PARTNER;
  }

  /** Returns which of so many equal ranges has an id. */
  public static int rangeOf(long id, int ranges) {
    return Swar.spread((int) (id >>> (BITS - Integer.SIZE)), ranges);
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
