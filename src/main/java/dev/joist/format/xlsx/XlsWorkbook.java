package dev.joist.format.xlsx;

import dev.joist.storage.Location;
import dev.joist.table.Sheet;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.SeekableFile;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FilePassRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.MergeCellsRecord;
import org.apache.poi.hssf.record.RecalcIdRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.util.StringUtil;
import org.jspecify.annotations.Nullable;

/** An .xls workbook, in memory. A sheet's part is the offset of its first record. */
final class XlsWorkbook implements Workbook {
  /** The records of a table are Feature11 and Feature12 in [MS-XLS]. POI does not decode them. */
  private static final Set<Integer> TABLES = Set.of(0x872, 0x878);

  private static final int RANGE_IN_TABLE = 4;
  private static final int RANGE_COUNT_IN_TABLE = 19;
  private static final int RANGES_IN_TABLE = 27;
  private static final int HEADER_IN_FEATURE = 8;
  private static final int TOTALS_IN_FEATURE = 12;
  private static final int FLAGS_IN_FEATURE = 28;
  private static final int NAME_IN_FEATURE = 64;

  /** The flag of a cell that is only mapped to XML, and is no table to its user. */
  private static final int SINGLE_CELL = 1 << 9;

  private final XlsRecords records;
  private final List<Sheet> sheets = new ArrayList<>();
  private final List<NumberFormat> formats = new ArrayList<>();
  private SSTRecord strings = new SSTRecord();
  private boolean countsFrom1904;
  private boolean namesCalculator;
  private @Nullable Boolean holdsResults;

  private XlsWorkbook(XlsRecords records) throws IOException {
    this.records = records;
    Map<Integer, NumberFormat> custom = new HashMap<>();
    List<Integer> styles = new ArrayList<>();
    for (int at : records.part(0)) {
      switch (records.type(at)) {
        case FilePassRecord.sid -> throw XlsRecords.encrypted();
        case DateWindow1904Record.sid -> countsFrom1904 = records.field(at, 0) != 0;
        case RecalcIdRecord.sid -> namesCalculator = true;
        case SSTRecord.sid -> strings = new SSTRecord(records.open(at));
        case ExtendedFormatRecord.sid -> styles.add(records.field(at, Short.BYTES));
        case FormatRecord.sid -> {
          FormatRecord format = new FormatRecord(records.open(at));
          custom.put(format.getIndexCode(), NumberFormat.ofCode(format.getFormatString()));
        }
        case BoundSheetRecord.sid -> {
          BoundSheetRecord sheet = new BoundSheetRecord(records.open(at));
          sheets.add(
              new Sheet(
                  sheet.getSheetname(),
                  !sheet.isHidden() && !sheet.isVeryHidden(),
                  Integer.toString(sheet.getPositionOfBof())));
        }
        default -> {}
      }
    }
    if (sheets.isEmpty()) {
      throw new IOException("A workbook has at least one sheet");
    }
    styles.forEach(id -> formats.add(custom.getOrDefault(id, NumberFormat.builtIn(id))));
  }

  static Workbook open(Location location, long sizeBytes) throws IOException {
    try (SeekableFile file = new SeekableFile(location, sizeBytes)) {
      return MalformedFileException.decoding(PART, () -> new XlsWorkbook(XlsRecords.read(file)));
    }
  }

  @Override
  public WorkbookKind kind() {
    return WorkbookKind.XLS;
  }

  @Override
  public List<Sheet> sheets() {
    return sheets;
  }

  /**
   * Returns a sheet's records. The cells of a sheet that is a chart are copies, and are not read.
   */
  private IntStream recordsOf(Sheet sheet) throws IOException {
    int start = Integer.parseInt(sheet.part());
    int[] own = records.part(start);
    return records.field(start, Short.BYTES) == BOFRecord.TYPE_CHART
        ? IntStream.empty()
        : IntStream.of(own);
  }

  @Override
  public List<DeclaredTable> tables(Sheet sheet) throws IOException {
    return MalformedFileException.decoding(PART, () -> readTables(sheet));
  }

  private List<DeclaredTable> readTables(Sheet sheet) throws IOException {
    List<DeclaredTable> tables = new ArrayList<>();
    for (int at : recordsOf(sheet).filter(at -> TABLES.contains(records.type(at))).toArray()) {
      int feature =
          RANGES_IN_TABLE + CellRangeAddress.ENCODED_SIZE * records.field(at, RANGE_COUNT_IN_TABLE);
      if ((records.field(at, feature + FLAGS_IN_FEATURE) & SINGLE_CELL) == 0) {
        tables.add(readTable(at, feature, sheet));
      }
    }
    tables.sort(DeclaredTable.FROM_THE_TOP);
    return tables;
  }

  private DeclaredTable readTable(int at, int feature, Sheet sheet) throws IOException {
    if (records.field(at, feature + HEADER_IN_FEATURE) == 0) {
      throw new MalformedFileException(
          "sheet %s declares a table with no header row, whose names Joist cannot read in .xls. Choose its cells with --range, or save it as .xlsx."
              .formatted(Phrases.quoted(sheet.name())));
    }
    RecordInputStream in = records.open(at);
    in.readFully(new byte[RANGE_IN_TABLE]);
    CellRange cells = range(new CellRangeAddress(in));
    in.readFully(
        new byte[feature + NAME_IN_FEATURE - RANGE_IN_TABLE - CellRangeAddress.ENCODED_SIZE]);
    return new DeclaredTable(
        StringUtil.readUnicodeString(in),
        cells,
        true,
        records.field(at, feature + TOTALS_IN_FEATURE),
        List.of());
  }

  private static CellRange range(CellRangeAddress cells) {
    return new CellRange(
        new CellAddress(cells.getFirstColumn(), cells.getFirstRow() + 1),
        new CellAddress(cells.getLastColumn(), cells.getLastRow() + 1));
  }

  @Override
  public StoredRows rows(Sheet sheet) throws IOException {
    return new XlsRows(
        this, records, recordsOf(sheet).toArray(), merges(sheet, 1, CellAddress.MAX_ROWS));
  }

  @Override
  public List<CellRange> merges(Sheet sheet, long firstRow, long lastRow) throws IOException {
    return recordsOf(sheet)
        .filter(at -> records.type(at) == MergeCellsRecord.sid)
        .mapToObj(at -> new MergeCellsRecord(records.open(at)))
        .flatMap(some -> IntStream.range(0, some.getNumAreas()).mapToObj(some::getAreaAt))
        .map(XlsWorkbook::range)
        .filter(range -> range.touchesRows(firstRow, lastRow))
        .toList();
  }

  SheetCell string(int index) {
    return new SheetCell(SheetCell.Kind.TEXT, strings.getString(index).getString());
  }

  SheetCell number(double number, int style) {
    return (style < formats.size() ? formats.get(style) : NumberFormat.GENERAL)
        .showStored(Double.toString(number), countsFrom1904);
  }

  /**
   * Returns whether a formula holds no result. A program that cannot calculate stores zero or empty
   * text for every formula. It also asks for a calculation, or names no engine that made one.
   */
  boolean isPlaceholder(FormulaRecord formula) throws IOException {
    if (!isBlank(formula) || (namesCalculator && !formula.isCalcOnLoad())) {
      return false;
    }
    if (holdsResults == null) {
      boolean found = false;
      for (Sheet sheet : sheets) {
        found =
            found
                || recordsOf(sheet)
                    .anyMatch(
                        at ->
                            records.type(at) == FormulaRecord.sid
                                && !isBlank(new FormulaRecord(records.open(at))));
      }
      holdsResults = found;
    }
    return !holdsResults;
  }

  private static boolean isBlank(FormulaRecord formula) {
    return formula.getCachedResultTypeEnum() == CellType.NUMERIC
        ? formula.getValue() == 0
        : formula.getCachedResultTypeEnum() == CellType.STRING && !formula.hasCachedResultString();
  }

  @Override
  public void close() {}
}
