package dev.joist.format.xlsx;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * How to go through a sheet.
 *
 * @param sheet the sheet
 * @param area the cells that are wanted
 * @param merges the merged ranges that an earlier pass {@link SheetRows#merges found}; a sheet
 *     lists them only after its rows
 */
record SheetView(Workbook.Sheet sheet, SheetArea area, List<MergedCells.Merge> merges)
    implements Serializable {
  SheetView(Workbook.Sheet sheet, SheetArea area) {
    this(sheet, area, List.of());
  }

  SheetView withMerges(List<MergedCells.Merge> found) {
    return new SheetView(sheet, area, found);
  }

  SheetRows open(Workbook book) throws IOException {
    return new SheetRows(book, this);
  }
}
