package dev.joist.format.xlsx;

import dev.joist.table.file.MalformedFileException;
import dev.joist.table.header.HeaderRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The cells near the top of a sheet that a merged range hides. Some spreadsheets keep a value in
 * them, which must not become part of a column's name.
 *
 * @param ranges the merged ranges
 */
record CoveredCells(List<CellRange> ranges) {
  static final CoveredCells NONE = new CoveredCells(List.of());

  /** Finds those in some rows. It reads the whole sheet, which lists its merged ranges last. */
  static CoveredCells between(long firstRow, long lastRow, Workbook book, Workbook.Sheet sheet)
      throws IOException {
    return new CoveredCells(
        MalformedFileException.decoding("the sheet", () -> book.merges(sheet, firstRow, lastRow)));
  }

  /** Returns the texts of a row, from column A on, as a spreadsheet shows them. */
  List<String> shown(int row, List<String> stored) {
    List<String> shown = new ArrayList<>(stored);
    for (CellRange range : ranges) {
      int first = range.first().column() + (row == range.first().row() ? 1 : 0);
      int end = range.holdsRow(row) ? Math.min(shown.size(), range.last().column() + 1) : 0;
      for (int column = first; column < end; column++) {
        shown.set(column, "");
      }
    }
    return HeaderRows.trim(shown);
  }
}
