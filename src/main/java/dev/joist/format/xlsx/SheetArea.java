package dev.joist.format.xlsx;

import dev.joist.job.InvalidJobException;
import dev.joist.table.audit.Omission;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** The cells of a sheet in which an input's header and rows are. */
sealed interface SheetArea extends Serializable {
  CellRange cells();

  /** Returns what the cells outside it are counted as. */
  Omission outside();

  /** Returns the rows of the sheet above the first that {@code --skip} counts. */
  default int uncountedRows() {
    return cells().first().row() - 1;
  }

  /** Returns whether {@code --skip-footer} counts the row that a sheet is on. */
  default boolean counts(SheetRows rows) {
    return rows.width() > 0;
  }

  default boolean isTotals(int row) {
    return false;
  }

  /** Returns the names of its columns, if no row shows them. */
  default List<String> unshownHeader() {
    return List.of();
  }

  /** Refuses a row whose cells outside it may belong inside. */
  default void checkOutside(SheetRows rows, String sheet) {}

  /** Returns what a message adds to the name of its sheet. */
  String describe();

  /** The cells of {@code --range}, or all. */
  record Range(CellRange cells) implements SheetArea {
    static final Range WHOLE_SHEET = new Range(CellRange.WHOLE_SHEET);

    @Override
    public Omission outside() {
      return Omission.OUTSIDE_RANGE;
    }

    @Override
    public String describe() {
      return cells.equals(CellRange.WHOLE_SHEET) ? "" : ", range " + cells;
    }
  }

  /** A table that the sheet declares. */
  sealed interface Table extends SheetArea {
    DeclaredTable table();

    @Override
    default CellRange cells() {
      return table().cells();
    }

    @Override
    default Omission outside() {
      return Omission.OUTSIDE_TABLE;
    }

    @Override
    default boolean isTotals(int row) {
      return table().isTotals(row);
    }

    @Override
    default List<String> unshownHeader() {
      return table().showsHeader() ? List.of() : table().columns();
    }

    @Override
    default String describe() {
      return ", table " + table().describe();
    }
  }

  /** The table that {@code --table} names. */
  record NamedTable(DeclaredTable table) implements Table {}

  /**
   * A sheet's only table. The user may not know that it is one. So options count rows as the sheet
   * shows them, and data that the table has not grown to cover is not passed over.
   */
  record OnlyTable(DeclaredTable table) implements Table {
    @Override
    public int uncountedRows() {
      return 0;
    }

    @Override
    public boolean counts(SheetRows rows) {
      return rows.width() > 0 || !rows.outside().isEmpty();
    }

    @Override
    public void checkOutside(SheetRows rows, String sheet) {
      Map<Integer, SheetCell> outside = rows.outside();
      CellAddress first = cells().first();
      CellAddress last = cells().last();
      if (rows.row() > last.row()) {
        int filled = rows.outside().subMap(first.column(), last.column() + 1).size();
        if (2 * filled >= cells().width()) {
          throw outOfDate(
              sheet,
              "row " + rows.row() + " below it has values in its columns",
              // No range can take in these rows and leave out the totals above them.
              table.totalsRows() > 0
                  ? ""
                  : ", such as " + first + ":" + CellAddress.letters(last.column()));
        }
      } else if (rows.row() == first.row()) {
        int left = first.column();
        int right = last.column();
        while (outside.containsKey(left - 1)) {
          left--;
        }
        while (outside.containsKey(right + 1)) {
          right++;
        }
        if (right - left >= cells().width()) {
          throw outOfDate(
              sheet,
              "column "
                  + CellAddress.letters(
                      left < first.column() ? first.column() - 1 : last.column() + 1)
                  + " beside it has a header too",
              ", such as "
                  + new CellAddress(left, first.row())
                  + ":"
                  + new CellAddress(right, last.row() - table.totalsRows()));
        }
      }
    }

    private InvalidJobException outOfDate(String sheet, String sign, String example) {
      return new InvalidJobException(
          "%s declares the table %s, which may be out of date: %s. Read just the table with --table %s, or choose the cells with --range%s (with left- or right- for one input)."
              .formatted(sheet, table.describe(), sign, Phrases.quoted(table.name()), example));
    }
  }
}
