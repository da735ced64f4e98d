package dev.joist.format.xlsx;

import dev.joist.format.xlsx.MergedCells.Merge;
import dev.joist.table.file.MalformedFileException;
import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads the rows that a sheet stores, in order. For one thread. */
final class SheetRows implements Closeable {
  private final StoredRows stored;
  private final CellRange area;

  private final MergedCells merged;
  private final NavigableMap<Integer, SheetCell> cells = new TreeMap<>();
  private final NavigableMap<Integer, SheetCell> outside = new TreeMap<>();

  SheetRows(Workbook book, SheetView view) throws IOException {

    area = view.area().cells();
    merged = new MergedCells(view.merges());
    stored = MalformedFileException.decoding(Workbook.PART, () -> book.rows(view.sheet()));
  }

  /** Moves to the next row. Returns false, having read all the sheet, if there is none. */
  boolean next() throws IOException {
    return MalformedFileException.decoding("the sheet", this::advance);
  }

  private boolean advance() throws IOException {
    boolean found = stored.next(cells);
    if (found) {
      merged.apply(row(), cells);
      crop();
    }
    return found;
  }

  private void crop() {
    outside.clear();
    if (area.holdsRow(row())) {
      moveOutside(cells.headMap(area.first().column(), false));
      moveOutside(cells.tailMap(area.last().column(), false));
    } else {
      moveOutside(cells);
    }
  }

  private void moveOutside(Map<Integer, SheetCell> some) {
    some.forEach(
        (place, cell) -> {
          if (!cell.text().isBlank()) {
            outside.put(place, cell);
          }
        });
    some.clear();
  }

  /** Returns the row's number, as the sheet shows it. */
  int row() {
    return stored.row;
  }

  boolean isHidden() {
    return stored.hidden;
  }

  /** Returns the sheet's hidden columns, which it lists before its rows. */
  BitSet hiddenColumns() {
    return stored.hiddenColumns;
  }

  /** Returns how far it has read, for an error. */
  String place() {
    int column = stored.column;
    return column < 0 || column >= CellAddress.MAX_COLUMNS
        ? "near row " + row()
        : "at or after cell " + new CellAddress(column, row());
  }

  /** Returns the row's values that are not in the view's area, by their columns. */
  NavigableMap<Integer, SheetCell> outside() {
    return outside;
  }

  /** Returns some of the row's cells with their addresses, for a message. */
  String quote(Map<Integer, SheetCell> some) {
    return some.entrySet().stream()
        .map(cell -> new CellAddress(cell.getKey(), row()) + ": " + cell.getValue().text())
        .collect(Collectors.joining("; "));
  }

  /** Returns the row's cells in the view's area that hold something, by their columns. */
  NavigableMap<Integer, SheetCell> cells() {
    return cells;
  }

  /**
   * Returns the number of columns up to the row's last non-empty value, which is 0 for a blank row.
   */
  int width() {
    for (Map.Entry<Integer, SheetCell> cell : cells.descendingMap().entrySet()) {
      if (!cell.getValue().isEmpty()) {
        return cell.getKey() + 1;
      }
    }
    return 0;
  }

  /** Returns the sheet's merged ranges by their first rows, once all of it has been read. */
  List<Merge> merges() {
    return stored.tallMerges().stream()
        .map(range -> new Merge(range.first(), range.last().row(), true))
        .sorted(Comparator.comparingInt(merge -> merge.first().row()))
        .toList();
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }
}
