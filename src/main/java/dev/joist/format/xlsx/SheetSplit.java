package dev.joist.format.xlsx;

import dev.joist.kernel.type.ColumnType;
import dev.joist.storage.Location;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * The rows of a sheet.
 *
 * @param name what to call it in rejects: its file, and the sheet too if several may be read
 * @param place its file and its sheet, for messages
 * @param kind that of its file
 * @param location where its file is
 * @param diskBytes its size
 * @param view the sheet, and its cells that are read
 * @param corner the first column of its table, and the last row above the data
 * @param omissions the rows that are left out
 * @param types those of the table's columns
 * @param decimalComma whether the numbers in its text have one
 * @param hasGoodRow whether any row would be left if the bad ones were set aside
 * @param dataBytes the bytes of their values
 */
record SheetSplit(
    String name,
    String place,
    WorkbookKind kind,
    Location location,
    long diskBytes,
    SheetView view,
    CellAddress corner,
    SheetOmissions omissions,
    List<ColumnType> types,
    boolean decimalComma,
    boolean hasGoodRow,
    long dataBytes)
    implements Split {
  @Override
  public BatchReader open(ColumnRequest request, ScanContext context) throws IOException {
    Workbook book = kind.open(location, diskBytes);
    try {
      return new SheetReader(this, book, request, context);
    } catch (IOException failure) {
      IOUtils.closeQuietly(book);
      throw failure;
    }
  }
}
