package dev.joist.format.xlsx;

import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a sheet's XML. */
final class XlsxRows extends StoredRows {
  static final int MAX_MERGES = 1 << 21;

  private final XlsxWorkbook book;
  private final XmlPart xml;
  private final List<CellRange> merges = new ArrayList<>();

  /**
   * For each column, the last row that an array formula covers. Only the array's first cell holds
   * the formula.
   */
  private final int[] arrayEnds = new int[CellAddress.MAX_COLUMNS];

  XlsxRows(XlsxWorkbook book, XmlPart xml) {
    this.book = book;
    this.xml = xml;
  }

  @Override
  boolean next(Map<Integer, SheetCell> cells) throws IOException {
    while (xml.next()) {
      if (xml.name().equals("row") && xml.depth() == 3) {
        readRow(cells);
        return true;
      }
      if (xml.name().equals("col") && isHiddenBy("width")) {
        hiddenColumns.set(
            columnNumber("min") - 1, Math.max(columnNumber("min"), columnNumber("max")));
      }
      String[] corners =
          xml.name().equals("mergeCell") ? xml.attribute("ref").split(":", -1) : new String[0];
      if (corners.length == 2) {
        addMerge(new CellRange(CellAddress.parse(corners[0]), CellAddress.parse(corners[1])));
      }
    }
    return false;
  }

  private void addMerge(CellRange range) throws MalformedFileException {
    if (range.last().row() > range.first().row()) {
      merges.add(range);
    }
    if (merges.size() > MAX_MERGES) {
      throw new MalformedFileException(
          "it has more than the limit of "
              + Phrases.count(MAX_MERGES, "merged range")
              + ". Unmerge them.");
    }
  }

  /** Returns whether the current row or column element is marked hidden, or has a size of zero. */
  private boolean isHiddenBy(String size) {
    return xml.isSet("hidden")
        || xml.attribute(size).equals("0")
        || xml.attribute(size).equals("0.0");
  }

  private int columnNumber(String attribute) {
    return Math.max(
        1, Math.min(CellAddress.MAX_COLUMNS, Integer.parseInt("0" + xml.attribute(attribute))));
  }

  private void readRow(Map<Integer, SheetCell> cells) throws IOException {
    int previous = row;
    row = xml.attribute("r").isEmpty() ? row + 1 : Integer.parseInt(xml.attribute("r"));
    hidden = isHiddenBy("ht");
    column = -1;
    cells.clear();
    if (row <= previous) {
      throw new IOException("The rows are out of order");
    }
    for (int own = xml.depth(); xml.nextInside(own); ) {
      if (xml.name().equals("c")) {
        column =
            xml.attribute("r").isEmpty()
                ? column + 1
                : CellAddress.parse(xml.attribute("r")).column();
        SheetCell cell = readCell();
        if (column >= CellAddress.MAX_COLUMNS
            || (cell != null && cells.put(column, cell) != null)) {
          throw new IOException("A cell is in no place of its own");
        }
      }
    }
  }

  private @Nullable SheetCell readCell() throws IOException {
    String type = xml.attribute("t");
    String style = xml.attribute("s");
    boolean isFormula = false;
    String stored = null;
    for (int own = xml.depth(); xml.nextInside(own); ) {
      switch (xml.name()) {
        case "f" -> {
          isFormula = true;
          if (xml.attribute("t").equals("array") && !xml.attribute("ref").isEmpty()) {
            beginArray(CellRange.parse(xml.attribute("ref")));
          }
        }
        case "v" -> stored = xml.text();
        case "is" -> {
          stored = xml.richText();
          type = "is";
        }
        default -> {}
      }
    }
    if (stored == null || (stored.isBlank() && !type.matches("is|str|inlineStr"))) {
      return isFormula ? SheetCell.UNCALCULATED : null;
    }
    if ((isFormula || row <= arrayEnds[Math.min(column, arrayEnds.length - 1)])
        && book.formulaZeros().isPlaceholder(stored)
        && !type.matches("s|is")) {
      return SheetCell.UNCALCULATED;
    }
    return switch (type) {
      case "", "n" -> book.number(stored, style.isEmpty() ? 0 : Integer.parseInt(style));
      case "d" -> book.format(style.isEmpty() ? 0 : Integer.parseInt(style)).show(stored.strip());
      case "s" -> new SheetCell(SheetCell.Kind.TEXT, book.string(Integer.parseInt(stored.strip())));
      case "b" ->
          new SheetCell(
              SheetCell.Kind.BOOLEAN, Boolean.toString(stored.strip().matches("(?i)1|true")));
      case "is" -> new SheetCell(SheetCell.Kind.TEXT, stored);
      default -> new SheetCell(SheetCell.Kind.TEXT, XmlText.unescape(stored));
    };
  }

  private void beginArray(CellRange range) {
    if (book.asksToBeCalculated()) {
      Arrays.fill(arrayEnds, range.first().column(), range.last().column() + 1, range.last().row());
    }
  }

  @Override
  List<CellRange> tallMerges() {
    return merges;
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
