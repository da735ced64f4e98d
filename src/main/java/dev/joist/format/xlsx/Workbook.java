package dev.joist.format.xlsx;

import dev.joist.words.Phrases;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** An open workbook. All that is done with its cells is the same for each {@link WorkbookKind}. */
interface Workbook extends Closeable {
  String PART = "the workbook";

  /**
   * A sheet.
   *
   * @param part where its workbook stores it
   */
  record Sheet(String name, boolean visible, String part) implements Serializable {
    /** Returns what a message calls it, in a file of this name. */
    String describe(String file) {
      return file + ", sheet " + Phrases.quoted(name);
    }
  }

  WorkbookKind kind();

  List<Sheet> sheets();

  /** Returns the tables that a sheet declares, from the top down. */
  List<DeclaredTable> tables(Sheet sheet) throws IOException;

  StoredRows rows(Sheet sheet) throws IOException;

  /** Returns a sheet's merged ranges that touch the rows between two, inclusive. */
  List<CellRange> merges(Sheet sheet, long firstRow, long lastRow) throws IOException;
}
