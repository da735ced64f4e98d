package dev.joist.format.xlsx;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.key.Spaces;
import dev.joist.table.ColumnNames;
import dev.joist.table.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The header of a sheet. As in delimited text, it is the first row that holds the key columns.
 *
 * @param names those of its columns, from column A on
 * @param row its number
 * @param titles the rows above it that were skipped
 * @param blank the blank rows above it
 */
record SheetHeader(List<String> names, int row, int titles, int blank) {
  private static final int ROWS = 100;

  /**
   * Returns a header that is not a row of the sheet, with the given names for an area's columns.
   */
  static SheetHeader above(SheetArea area, List<String> names, Input input) {
    List<String> all =
        new ArrayList<>(
            Collections.nCopies(names.isEmpty() ? 0 : area.cells().first().column(), ""));
    all.addAll(names);
    return new SheetHeader(all, (int) Math.min(Integer.MAX_VALUE, rowsAbove(area, input)), 0, 0);
  }

  private static long rowsAbove(SheetArea area, Input input) {
    return Math.max(area.cells().first().row() - 1, (long) area.uncountedRows() + input.skip());
  }

  /** Finds the header. Returns nothing if the area has no value below the skipped rows. */
  static Optional<SheetHeader> find(
      SheetRows rows, SheetArea area, String place, ReadOptions options) throws IOException {
    String sheet = place + area.describe();
    long skip = rowsAbove(area, options.input());
    SheetHeader found = null;
    List<String> widest = List.of();
    int titles = 0;
    int blank = 0;
    while (rows.next()
        && rows.row() <= area.cells().last().row()
        && (found == null || rows.row() - skip <= ROWS)) {
      if (SheetOmissions.isComment(rows, options.input().comment())) {
        continue;
      }
      List<String> names = rows.row() <= skip ? List.of() : names(rows);
      if (names.isEmpty()) {
        blank += rows.row() > skip ? 1 : 0;
      } else if (missingKey(names, options).isPresent()) {
        widest = filled(names) > filled(widest) ? names : widest;
        titles++;
      } else if (found == null) {
        if (rows.row() - skip > ROWS || (titles > 0 && filled(widest) >= filled(names))) {
          throw needsSkip(
              sheet,
              area,
              rows.row(),
              rows.row() - skip > ROWS
                  ? "that is too far down to be found"
                  : "a row above it is as wide, so it may be no title");
        }
        if (rows.cells().containsValue(SheetCell.UNCALCULATED)) {
          throw new BadDataException(
              sheet
                  + ", row "
                  + rows.row()
                  + ": a name in the header is a formula with no stored value. Open the workbook in a spreadsheet, and save it.");
        }
        found = new SheetHeader(names, rows.row(), titles, blank);
        if (filled(names) > 1) {
          break;
        }
      } else if (filled(names) > 1) {
        throw needsSkip(
            sheet, area, rows.row(), "row " + found.row() + " could be a header of one column");
      }
    }
    if (found == null && titles > 0) {
      throw new InvalidJobException(
          ColumnNames.unknown(
                  widest.subList(area.cells().first().column(), widest.size()),
                  missingKey(widest, options).orElseThrow(),
                  sheet)
              + (area instanceof SheetArea.Table
                  ? " To read other cells, use --range"
                  : " If it has no header, use --no-header or --columns")
              + " (with left- or right- for one input).");
    }
    return Optional.ofNullable(found);
  }

  /** Returns the current row's values as names, from column A on. */
  static List<String> names(SheetRows rows) {
    List<String> names = new ArrayList<>(Collections.nCopies(rows.width(), ""));
    rows.cells()
        .headMap(names.size())
        .forEach((column, cell) -> names.set(column, Spaces.strip(cell.text())));
    while (!names.isEmpty() && names.get(names.size() - 1).isEmpty()) {
      names.remove(names.size() - 1);
    }
    return names;
  }

  private static long filled(List<String> names) {
    return names.stream().filter(name -> !name.isEmpty()).count();
  }

  static Optional<String> missingKey(List<String> names, ReadOptions options) {
    return options.keys().stream()
        .filter(key -> ColumnNames.candidates(names, key).isEmpty())
        .findFirst();
  }

  private static InvalidJobException needsSkip(
      String sheet, SheetArea area, int row, String doubt) {
    return new InvalidJobException(
        "%s has the key columns in row %s, but %s. If that row is the header, use --skip %s (with left- or right- for one input)."
            .formatted(sheet, row, doubt, row - 1 - area.uncountedRows()));
  }
}
