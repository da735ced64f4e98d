package dev.joist.kernel.row;

import java.util.function.IntPredicate;

/** Makes changed copies of rows. A copy is valid until the next is made. For one thread. */
public final class RowCopy {
  private final Bytes bytes = new Bytes();
  private final Row copy;

  /** Copies for rows of so many cells. */
  public RowCopy(int cells) {
    copy = new Row(cells);
  }

  /** Returns a row with other bytes in one cell. */
  public Row withCell(Row row, int cell, Bytes content) {
    bytes.clear();
    row.writeHead(bytes);
    for (int each = 0; each < copy.cells(); each++) {
      if (each == cell) {
        bytes.addWithLength(content.array(), 0, content.size());
      } else {
        addCell(row, each);
      }
    }
    return finish();
  }

  /** Returns a row in which only some cells have their bytes. */
  public Row withOnly(Row row, IntPredicate cells) {
    bytes.clear();
    row.writeHead(bytes);
    for (int each = 0; each < copy.cells(); each++) {
      if (cells.test(each)) {
        addCell(row, each);
      } else {
        bytes.closeLength(bytes.openLength());
      }
    }
    return finish();
  }

  /** Returns a row with the head that {@link Row#writeHead} put in one of its cells. */
  public Row withHeadIn(Row row, int cell) {
    bytes.clear();
    bytes.add(row.bytes(), Span.start(row.cell(cell)), Span.end(row.cell(cell)));
    return withCellsOf(row);
  }

  /** Returns a row with another key and other flags. It keeps its label. */
  public Row withKey(Row row, Bytes key, int flags) {
    bytes.clear();
    bytes.add(flags | Row.LABELLED);
    bytes.addWithLength(key.array(), 0, key.size());
    bytes.addWithLength(row.bytes(), Span.start(row.labelSpan()), Span.end(row.labelSpan()));
    return withCellsOf(row);
  }

  private Row withCellsOf(Row row) {
    for (int cell = 0; cell < copy.cells(); cell++) {
      addCell(row, cell);
    }
    return finish();
  }

  private void addCell(Row row, int cell) {
    bytes.addWithLength(row.bytes(), Span.start(row.cell(cell)), Span.end(row.cell(cell)));
  }

  private Row finish() {
    copy.read(bytes.array(), 0);
    return copy;
  }
}
