package dev.joist.format.xlsx;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.table.ColumnNames;
import dev.joist.table.ReadOptions;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Settles which cells of a sheet an input reads. */
final class AreaChoice {
  private final Workbook book;
  private final String file;
  private final ReadOptions options;
  private final Input input;

  AreaChoice(Workbook book, String file, ReadOptions options) {
    this.book = book;
    this.file = file;
    this.options = options;
    input = options.input();
  }

  /** Returns the cells to read in a sheet. */
  SheetView in(Workbook.Sheet sheet) throws IOException {
    String table = input.table();
    String range = input.range();
    if (range != null) {
      return new SheetView(sheet, new SheetArea.Range(CellRange.ofOption(range)));
    }
    return table == null
        ? new SheetView(sheet, usualArea(sheet))
        : namedTable(List.of(sheet), table);
  }

  /** Finds a table by its name, on any of these sheets. */
  SheetView namedTable(List<Workbook.Sheet> sheets, String asked) throws IOException {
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
