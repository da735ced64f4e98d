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

  /** Returns how many rows of the sheet lie above the row from which {@code --skip} counts. */
  default int uncountedRows() {
    return cells().first().row() - 1;
  }

  /** Returns whether the current row counts towards {@code --skip-footer}. */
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

  /** Refuses the current row if it has cells outside this area that seem to belong to it. */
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

    /**
     * Returns how many rows above the table may belong to the header. A table itself declares only
     * one such row.
     */
    int upperRows();

    @Override
    default CellRange cells() {
      CellRange own = table().cells();
      return new CellRange(
          new CellAddress(own.first().column(), Math.max(1, own.first().row() - upperRows())),
          own.last());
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
  record NamedTable(DeclaredTable table, int upperRows) implements Table {}

  /**
   * A sheet's only table, which is read by default. The user may not know that it is declared. So
   * options count rows from the top of the sheet, and adjacent data that the table does not cover
   * is refused, not skipped.
   */
  record OnlyTable(DeclaredTable table, int upperRows) implements Table {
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
              // No example is given if the table has a totals row, since a range with these rows
              // would include it.
              table.totalsRows() > 0
                  ? ""
                  : ", such as " + first + ":" + CellAddress.letters(last.column()));
        }
      } else if (rows.row() == table.cells().first().row()) {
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
