package dev.joist.format.xlsx;

import dev.joist.kernel.key.Spaces;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Cells that a sheet declares to be a table, as Excel's "Format as Table" does.
 *
 * @param name what a spreadsheet calls it
 * @param cells all of them, from its header to its totals
 * @param showsHeader whether its first row holds the names of its columns
 * @param totalsRows how many of its last rows are totals
 * @param columns the names that it declares
 */
record DeclaredTable(
    String name, CellRange cells, boolean showsHeader, int totalsRows, List<String> columns)
    implements Serializable {
  static final Comparator<DeclaredTable> FROM_THE_TOP =
      Comparator.comparingInt((DeclaredTable table) -> table.cells().first().row())
          .thenComparing(DeclaredTable::name);

  static DeclaredTable read(XmlPart xml) throws IOException {
    xml.next();
    String name = xml.attribute(xml.attribute("displayName").isEmpty() ? "name" : "displayName");
    CellRange cells = CellRange.parse(xml.attribute("ref"));
    boolean showsHeader = !xml.attribute("headerRowCount").equals("0");
    String totals = xml.attribute("totalsRowCount");
    List<String> columns = new ArrayList<>();
    while (columns.size() < cells.width() && xml.next()) {
      if (xml.name().equals("tableColumn")) {
        columns.add(Spaces.strip(XmlText.unescape(xml.attribute("name"))));
      }
    }
    return new DeclaredTable(
        XmlText.unescape(name),
        cells,
        showsHeader,
        totals.isEmpty() ? 0 : Integer.parseInt(totals),
        columns);
  }

  /** Returns this table extended up by one row, which becomes its header. */
  DeclaredTable underRowAbove() {
    CellAddress corner =
        new CellAddress(cells.first().column(), Math.max(1, cells.first().row() - 1));
    return new DeclaredTable(name, new CellRange(corner, cells.last()), true, totalsRows, columns);
  }

  boolean isTotals(int row) {
    return cells.holdsRow(row) && row > cells.last().row() - totalsRows;
  }

  String describe() {
    return Phrases.quoted(name) + " (" + cells + ")";
  }
}
