package dev.joist.format.xlsx;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the later rows of merged ranges their values, as a sheet is read from the top. */
final class MergedCells {
  private final List<Merge> merges;

  /** The ranges that cover the current row, by their first column. */
  private final Map<Integer, Open> open = new HashMap<>();

  private int next;

  /**
   * A range that is merged over several rows.
   *
   * @param repeats whether its later rows have its value, or nothing
   */
  record Merge(CellAddress first, int lastRow, boolean repeats) implements Serializable {
    Merge once() {
      return new Merge(first, lastRow, false);
    }
  }

  private record Open(int lastRow, @Nullable SheetCell value) {}

  /** Takes the ranges in the order of their first rows. */
  MergedCells(List<Merge> merges) {
    this.merges = merges;
  }

  void apply(int row, Map<Integer, SheetCell> cells) {
    open.values().removeIf(range -> range.lastRow() < row);
    // Some spreadsheets keep old values in the covered cells, so those are overwritten.
    open.forEach((column, range) -> cells.compute(column, (same, covered) -> range.value()));
    for (; next < merges.size() && merges.get(next).first().row() <= row; next++) {
      Merge merge = merges.get(next);
      SheetCell value = cells.get(merge.first().column());
      if (value != null && merge.first().row() == row) {
        open.put(merge.first().column(), new Open(merge.lastRow(), merge.repeats() ? value : null));
      }
    }
  }
}
