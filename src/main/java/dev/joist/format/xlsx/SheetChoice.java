package dev.joist.format.xlsx;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.table.ColumnNames;
import dev.joist.table.ReadOptions;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Settles which sheet of a workbook an input reads, and which of its cells. */
final class SheetChoice {
  private final Workbook book;
  private final String file;
  private final ReadOptions options;
  private final Input input;

  SheetChoice(Workbook book, String file, ReadOptions options) {
    this.book = book;
    this.file = file;
    this.options = options;
    input = options.input();
  }

  /** Returns nothing if no visible sheet holds a cell. */
  Optional<SheetView> choose() throws IOException {
    String sheetName = input.sheet();
    String tableName = input.table();
    String range = input.range();
    List<Workbook.Sheet> sheets = sheetName == null ? book.sheets() : List.of(named(sheetName));
    if (range == null && tableName != null) {
      return Optional.of(namedTable(sheets, tableName));
    }
    Optional<Workbook.Sheet> chosen = sheetName == null ? onlyFilled() : Optional.of(sheets.get(0));
    if (chosen.isEmpty()) {
      return Optional.empty();
    }
    Workbook.Sheet sheet = chosen.get();
    return Optional.of(
        new SheetView(
            sheet,
            range == null ? usualArea(sheet) : new SheetArea.Range(CellRange.ofOption(range))));
  }

  private Workbook.Sheet named(String asked) {
    List<String> names = book.sheets().stream().map(Workbook.Sheet::name).toList();
    List<Integer> found = ColumnNames.candidates(names, asked);
    if (found.size() != 1) {
      throw new InvalidJobException(
          file
              + " has no sheet "
              + Phrases.quoted(asked)
              + ": its sheets are "
              + ColumnNames.list(names)
              + ".");
    }
    return book.sheets().get(found.get(0));
  }

  private Optional<Workbook.Sheet> onlyFilled() throws IOException {
    List<Workbook.Sheet> filled = new ArrayList<>();
    for (Workbook.Sheet sheet : book.sheets()) {
      if (sheet.visible() && holdsCells(sheet)) {
        filled.add(sheet);
      }
    }
    if (filled.size() > 1) {
      throw new InvalidJobException(
          file
              + " has several sheets with cells: "
              + ColumnNames.list(filled.stream().map(Workbook.Sheet::name).toList())
              + ". Choose one with --sheet (with left- or right- for one input).");
    }
    return filled.stream().findFirst();
  }

  private boolean holdsCells(Workbook.Sheet sheet) throws IOException {
    try (SheetRows rows = new SheetView(sheet, SheetArea.Range.WHOLE_SHEET).open(book)) {
      while (rows.next()) {
        if (rows.width() > 0) {
          return true;
        }
      }
      return false;
    }
  }

  private SheetView namedTable(List<Workbook.Sheet> sheets, String asked) throws IOException {
    List<String> names = new ArrayList<>();
    List<SheetView> views = new ArrayList<>();
    for (Workbook.Sheet sheet : sheets) {
      for (DeclaredTable table : book.tables(sheet)) {
        names.add(table.name());
        views.add(new SheetView(sheet, new SheetArea.NamedTable(withHeader(table), upperRows())));
      }
    }
    List<Integer> found = ColumnNames.candidates(names, asked);
    if (found.size() == 1) {
      return views.get(found.get(0));
    }
    String owner = sheets.size() == 1 ? sheets.get(0).describe(file) : file;
    throw new InvalidJobException(
        !found.isEmpty()
            ? owner
                + " has several tables named "
                + Phrases.quoted(asked)
                + ". Choose with --sheet or --range."
            : owner
                + " has no table "
                + Phrases.quoted(asked)
                + (names.isEmpty()
                    ? ": it declares none. Drop --table, or choose the cells with --range."
                    : ": its tables are " + ColumnNames.list(names) + "."));
  }

  private SheetArea usualArea(Workbook.Sheet sheet) throws IOException {
    List<DeclaredTable> tables = book.tables(sheet);
    if (tables.size() > 1) {
      throw new InvalidJobException(
          sheet.describe(file)
              + " declares several tables: "
              + ColumnNames.list(tables.stream().map(DeclaredTable::name).toList())
              + ". Choose one with --table, or any cells with --range (with left- or right- for one input).");
    }
    return tables.isEmpty()
        ? SheetArea.Range.WHOLE_SHEET
        : new SheetArea.OnlyTable(withHeader(tables.get(0)), upperRows());
  }

  /**
   * Takes the row above a headerless table as its header, if the declared names lack a key. Such a
   * table often has generated names, and sits under a header of ordinary cells.
   */
  private DeclaredTable withHeader(DeclaredTable table) {
    return input.header()
            && !table.showsHeader()
            && table.cells().first().row() > 1
            && (upperRows() > 0 || SheetHeader.missingKey(table.columns(), options).isPresent())
        ? table.underRowAbove()
        : table;
  }

  private int upperRows() {
    return input.header() ? input.headerRows() - 1 : 0;
  }
}
