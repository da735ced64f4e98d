package dev.joist.format.xlsx;

import dev.joist.job.Input;
import dev.joist.kernel.key.Spaces;
import dev.joist.table.ColumnNames;
import dev.joist.table.ReadOptions;
import dev.joist.table.header.HeaderRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The header of a sheet.
 *
 * @param names those of its columns, from column A on
 * @param stored the cells of its rows that are not blank, as they would be repeated
 * @param firstRow the number of its first row
 * @param row the number of its last row
 * @param titles the rows above it that were skipped
 * @param blank the blank rows above it
 */
record SheetHeader(
    List<String> names, HeaderRows stored, int firstRow, int row, int titles, int blank) {
  /**
   * Returns a header that is not a row of the sheet, with the given names for an area's columns.
   */
  static SheetHeader above(SheetArea area, List<String> names, Input input) {
    List<String> all =
        new ArrayList<>(
            Collections.nCopies(names.isEmpty() ? 0 : area.cells().first().column(), ""));
    all.addAll(names);
    int row = (int) Math.min(Integer.MAX_VALUE, rowsAbove(area, input));
    return new SheetHeader(all, new HeaderRows(List.of(all)), row, row, 0, 0);
  }

  /** Returns how many rows of the sheet lie above the first that can be the header. */
  static long rowsAbove(SheetArea area, Input input) {
    return Math.max(area.cells().first().row() - 1, (long) area.uncountedRows() + input.skip());
  }

  /** Returns the current row's values as names, from column A on. */
  static List<String> names(SheetRows rows) {
    List<String> names = new ArrayList<>(Collections.nCopies(rows.width(), ""));
    rows.cells()
        .headMap(names.size())
        .forEach((column, cell) -> names.set(column, Spaces.strip(cell.text())));
    return HeaderRows.trim(names);
  }

  static Optional<String> missingKey(List<String> names, ReadOptions options) {
    return options.keys().stream()
        .filter(key -> ColumnNames.candidates(names, key).isEmpty())
        .findFirst();
  }
}
