package dev.joist.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.FileColumns;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.BadRows;
import dev.joist.table.audit.Omission;
import dev.joist.table.audit.RowLocation;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** Reads the rows of a sheet that planning has surveyed, and so found undamaged. */
final class SheetReader implements BatchReader, ColumnBatch.Places {
  private final SheetSplit split;
  private final Workbook book;
  private final ScanContext context;
  private final SheetRows sheet;
  private final ColumnBatch batch;
  private final int first;
  private final int rowsAtOnce;

  /** Columns that are read as text with a decimal comma, where a number's 1.234 would be 1234. */
  private final BitSet commaColumns = new BitSet();

  private int firstRow;

  SheetReader(SheetSplit split, Workbook book, ColumnRequest request, ScanContext context)
      throws IOException {
    this.split = split;
    this.book = book;
    this.context = context;
    sheet = split.view().open(book);
    batch = new ColumnBatch(request, split.name(), split.types(), this);
    // Then each row is passed on alone, while the sheet is still on it.
    rowsAtOnce = request.mayReject() ? 1 : RowBatch.MAX_ROWS;
    first = split.corner().column();
    FileColumns columns = context.columns();
    for (int column = 0; split.decimalComma() && column < columns.places().size(); column++) {
      if (columns.types().get(column).isText()
          && columns.places().get(column) < split.types().size()) {
        commaColumns.set(columns.places().get(column));
      }
    }
  }

  @Override
  public boolean read(ColumnBatch.Sink out) throws IOException {
    batch.columns().values().forEach(ColumnVector::clear);
    int count = 0;
    boolean more = true;
    for (int read = 0; read < rowsAtOnce && more; read++) {
      more = sheet.next();
      if (more && isData() && admit()) {
        firstRow = count == 0 ? sheet.row() : firstRow;
        add(count++);
      }
    }
    out.accept(batch.filled(count));
    context.progress().accept(more ? 0 : split.diskBytes());
    return more;
  }

  /** Returns whether the row is one of the table's, and counts what is left out of it. */
  private boolean isData() {
    SheetArea area = split.view().area();
    Omission why = split.omissions().why(sheet);
    if (why != null) {
      count(why, 1, sheet.cells().isEmpty() ? sheet.outside() : sheet.cells());
    }
    if (!sheet.outside().isEmpty() && (why == null || !sheet.cells().isEmpty())) {
      count(area.outside(), sheet.outside().size(), sheet.outside());
    }
    return why == null && sheet.row() > split.corner().row() && area.cells().holdsRow(sheet.row());
  }

  private void count(Omission why, int count, Map<Integer, SheetCell> cells) {
    context
        .stats()
        .countOmitted(
            why, count, () -> Omission.quote(at("row " + sheet.row()), sheet.quote(cells)));
  }

  /** Returns whether the row can be joined, and deals with it if not. */
  private boolean admit() throws IOException {
    int width = sheet.width();
    if (width == 0) {
      context.stats().countBlank();
      return false;
    }
    if (width > first + split.types().size()) {
      reject(
          width - 1,
          "a value to the right of the last named column",
          "Name that column in the sheet, or choose the cells with --range (with left- or right- for one input).");
      return false;
    }
    for (Map.Entry<Integer, SheetCell> cell : sheet.cells().entrySet()) {
      if (cell.getValue().kind() == SheetCell.Kind.UNCALCULATED) {
        reject(
            cell.getKey(),
            "a formula with no stored value",
            "Open the workbook in a spreadsheet, recalculate it and save it.");
        return false;
      }
    }
    return true;
  }

  private void add(int row) {
    for (Map.Entry<Integer, ColumnVector> column : batch.columns().entrySet()) {
      SheetCell cell = sheet.cells().get(first + column.getKey());
      ColumnVector values = column.getValue();
      int start = values.buffer().size();
      if (cell == null) {
        values.setNulls(1L << row);
        continue;
      }
      if (cell.kind() == SheetCell.Kind.NUMBER && commaColumns.get(column.getKey())) {
        values.buffer().add(cell.text().replace('.', ',').getBytes(UTF_8));
      } else if (split.types().get(column.getKey()) == ColumnType.Simple.TEXT) {
        values.buffer().add(cell.text().getBytes(UTF_8));
      } else {
        cell.addTyped(values.buffer());
      }
      values.set(row, start, values.buffer().size());
    }
  }

  private void reject(int column, String reason, String wayOut) throws IOException {
    context
        .badRows()
        .reject(
            new BadRows.BadRow(
                at("cell " + new CellAddress(column, sheet.row())),
                split.name(),
                reason,
                wayOut
                    + (split.hasGoodRow() ? " Or use --rejects FILE to set such rows aside." : ""),
                () -> source(0)));
  }

  @Override
  public RowLocation of(int row) {
    return at("row " + firstRow);
  }

  @Override
  public String source(int row) {
    return sheet.quote(sheet.cells());
  }

  private RowLocation at(String place) {
    return context.at(sheet.row(), split.place() + ", " + place);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(sheet, book);
  }
}
