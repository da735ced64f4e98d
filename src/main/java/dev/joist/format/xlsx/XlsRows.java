package dev.joist.format.xlsx;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.hssf.record.ArrayRecord;
import org.apache.poi.hssf.record.BlankRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.ColumnInfoRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MulBlankRecord;
import org.apache.poi.hssf.record.MulRKRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RKRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.RowRecord;
import org.apache.poi.hssf.record.SharedFormulaRecord;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.hssf.record.TableRecord;
import org.apache.poi.ss.usermodel.FormulaError;

/**
 * Reads the rows of an .xls sheet from the top, in whatever order its writer stored their cells.
 */
final class XlsRows extends StoredRows {
  /** A label with runs of formatting. It begins as a plain one does. */
  private static final int RICH_LABEL = 0xD6;

  /** The records that begin with their row. */
  private static final Set<Integer> OF_A_ROW =
      IntStream.of(
              RowRecord.sid,
              BlankRecord.sid,
              MulBlankRecord.sid,
              LabelSSTRecord.sid,
              LabelRecord.sid,
              RICH_LABEL,
              NumberRecord.sid,
              RKRecord.sid,
              MulRKRecord.sid,
              BoolErrRecord.sid,
              FormulaRecord.sid)
          .boxed()
          .collect(Collectors.toUnmodifiableSet());

  /** The records that may stand between a formula and its text. */
  private static final Set<Integer> OF_A_FORMULA =
      Set.of((int) SharedFormulaRecord.sid, (int) ArrayRecord.sid, (int) TableRecord.sid);

  private final XlsWorkbook book;
  private final XlsRecords records;
  private final List<CellRange> merges;

  /** Each has a record's row in its high half, and its offset in the low. */
  private final long[] inRowOrder;

  private int next;

  XlsRows(XlsWorkbook book, XlsRecords records, int[] ofSheet, List<CellRange> merges) {
    this.book = book;
    this.records = records;
    this.merges = merges;
    inRowOrder =
        IntStream.of(ofSheet)
            .filter(at -> OF_A_ROW.contains(records.type(at)))
            .mapToLong(at -> (records.field(at, 0) + 1L) << Integer.SIZE | at)
            .sorted()
            .toArray();
    IntStream.of(ofSheet)
        .filter(at -> records.type(at) == ColumnInfoRecord.sid)
        .mapToObj(at -> new ColumnInfoRecord(records.open(at)))
        .filter(columns -> columns.getHidden() || columns.getColumnWidth() == 0)
        .forEach(
            columns -> hiddenColumns.set(columns.getFirstColumn(), columns.getLastColumn() + 1));
  }

  @Override
  boolean next(Map<Integer, SheetCell> cells) throws IOException {
    if (next == inRowOrder.length) {
      return false;
    }
    cells.clear();
    row = (int) (inRowOrder[next] >>> Integer.SIZE);
    column = -1;
    hidden = false;
    for (; next < inRowOrder.length && inRowOrder[next] >>> Integer.SIZE == row; next++) {
      read((int) inRowOrder[next], cells);
    }
    return true;
  }

  private void read(int at, Map<Integer, SheetCell> cells) throws IOException {
    RecordInputStream in = records.open(at);
    column = records.field(at, Short.BYTES);
    int style = records.field(at, 2 * Short.BYTES);
    switch (records.type(at)) {
      case RowRecord.sid -> hidden = new RowRecord(in).getZeroHeight();
      case LabelSSTRecord.sid -> put(book.string(new LabelSSTRecord(in).getSSTIndex()), cells);
      case LabelRecord.sid, RICH_LABEL -> put(text(new LabelRecord(in).getValue()), cells);
      case NumberRecord.sid -> put(book.number(new NumberRecord(in).getValue(), style), cells);
      case RKRecord.sid -> put(book.number(new RKRecord(in).getRKNumber(), style), cells);
      case FormulaRecord.sid -> put(result(new FormulaRecord(in), at, style), cells);
      case BoolErrRecord.sid -> {
        BoolErrRecord cell = new BoolErrRecord(in);
        put(cell.isBoolean() ? truth(cell.getBooleanValue()) : error(cell.getErrorValue()), cells);
      }
      case MulRKRecord.sid -> {
        MulRKRecord run = new MulRKRecord(in);
        for (int place = 0; place < run.getNumColumns(); place++, column++) {
          put(
              book.number(run.getRKNumberAt(place), Short.toUnsignedInt(run.getXFAt(place))),
              cells);
        }
      }
      default -> {}
    }
  }

  private void put(SheetCell cell, Map<Integer, SheetCell> cells) throws IOException {
    if (column >= CellAddress.MAX_COLUMNS || cells.put(column, cell) != null) {
      throw new IOException("A cell is in no place of its own");
    }
  }

  private SheetCell result(FormulaRecord formula, int at, int style) throws IOException {
    if (book.isPlaceholder(formula)) {
      return SheetCell.UNCALCULATED;
    }
    return switch (formula.getCachedResultTypeEnum()) {
      case STRING -> formula.hasCachedResultString() ? textAfter(at) : text("");
      case BOOLEAN -> truth(formula.getCachedBooleanValue());
      case ERROR -> error(formula.getCachedErrorValue());
      default -> book.number(formula.getValue(), style);
    };
  }

  /** A formula's text is in a record of its own. */
  private SheetCell textAfter(int formula) {
    int at = records.after(formula);
    while (OF_A_FORMULA.contains(records.type(at))) {
      at = records.after(at);
    }
    return records.type(at) == StringRecord.sid
        ? text(new StringRecord(records.open(at)).getString())
        : SheetCell.UNCALCULATED;
  }

  private static SheetCell text(String text) {
    return new SheetCell(SheetCell.Kind.TEXT, text);
  }

  private static SheetCell truth(boolean value) {
    return new SheetCell(SheetCell.Kind.BOOLEAN, Boolean.toString(value));
  }

  private static SheetCell error(int code) {
    return text(FormulaError.forInt(code).getString());
  }

  @Override
  List<CellRange> tallMerges() {
    return merges.stream().filter(range -> range.last().row() > range.first().row()).toList();
  }

  @Override
  public void close() {}
}
