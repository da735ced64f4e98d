package dev.joist.format.xlsx;

import dev.joist.format.xlsx.MergedCells.Merge;
import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the rows that a sheet stores, in order. For one thread. */
final class SheetRows implements Closeable {
  static final int MAX_MERGES = 1 << 21;

  private final XlsxWorkbook book;
  private final XmlPart xml;
  private final CellRange area;
  private final List<Merge> found = new ArrayList<>();
  private final MergedCells merged;
  private final NavigableMap<Integer, SheetCell> cells = new TreeMap<>();
  private final NavigableMap<Integer, SheetCell> outside = new TreeMap<>();

  /**
   * For each column, the last row that an array formula covers. Only the array's first cell holds
   * the formula.
   */
  private final int[] arrayEnds = new int[CellAddress.MAX_COLUMNS];

  private final BitSet hiddenColumns = new BitSet();
  private boolean hidden;
  private int row;
  private int column;

  SheetRows(XlsxWorkbook book, SheetView view) throws IOException {
    this.book = book;
    area = view.area().cells();
    merged = new MergedCells(view.merges());
    xml = MalformedFileException.decoding(XlsxWorkbook.PART, () -> book.open(view.sheet().part()));
  }

  /** Moves to the next row. Returns false, having read all the sheet, if there is none. */
  boolean next() throws IOException {
    return MalformedFileException.decoding("the sheet", this::advance);
  }

  private boolean advance() throws IOException {
    while (xml.next()) {
      if (xml.name().equals("row") && xml.depth() == 3) {
        readRow();
        merged.apply(row, cells);
        crop();
        return true;
      }
      if (xml.name().equals("col") && isHiddenBy("width")) {
        hiddenColumns.set(
            columnNumber("min") - 1, Math.max(columnNumber("min"), columnNumber("max")));
      }
      String[] corners =
          xml.name().equals("mergeCell") ? xml.attribute("ref").split(":", -1) : new String[0];
      if (corners.length == 2) {
        addMerge(
            new Merge(CellAddress.parse(corners[0]), CellAddress.parse(corners[1]).row(), true));
      }
    }
    return false;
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

  private void addMerge(Merge merge) throws MalformedFileException {
    if (merge.lastRow() > merge.first().row()) {
      found.add(merge);
    }
    if (found.size() > MAX_MERGES) {
      throw new MalformedFileException(
          "it has more than the limit of "
              + Phrases.count(MAX_MERGES, "merged range")
              + ". Unmerge them.");
    }
  }

  private void readRow() throws IOException {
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

  private void crop() {
    outside.clear();
    if (area.holdsRow(row)) {
      moveOutside(cells.headMap(area.first().column(), false));
      moveOutside(cells.tailMap(area.last().column(), false));
    } else {
      moveOutside(cells);
    }
  }

  private void moveOutside(Map<Integer, SheetCell> some) {
    some.forEach(
        (place, cell) -> {
          if (!cell.text().isBlank()) {
            outside.put(place, cell);
          }
        });
    some.clear();
  }

  /** Returns the row's number, as the sheet shows it. */
  int row() {
    return row;
  }

  boolean isHidden() {
    return hidden;
  }

  /** Returns the sheet's hidden columns, which it lists before its rows. */
  BitSet hiddenColumns() {
    return hiddenColumns;
  }

  /** Returns how far it has read, for an error. */
  String place() {
    return column < 0 || column >= CellAddress.MAX_COLUMNS
        ? "near row " + row
        : "at or after cell " + new CellAddress(column, row);
  }

  /** Returns the row's values that are not in the view's area, by their columns. */
  NavigableMap<Integer, SheetCell> outside() {
    return outside;
  }

  /** Returns some of the row's cells with their addresses, for a message. */
  String quote(Map<Integer, SheetCell> some) {
    return some.entrySet().stream()
        .map(cell -> new CellAddress(cell.getKey(), row) + ": " + cell.getValue().text())
        .collect(Collectors.joining("; "));
  }

  /** Returns the row's cells in the view's area that hold something, by their columns. */
  NavigableMap<Integer, SheetCell> cells() {
    return cells;
  }

  /**
   * Returns the number of columns up to the row's last non-empty value, which is 0 for a blank row.
   */
  int width() {
    for (Map.Entry<Integer, SheetCell> cell : cells.descendingMap().entrySet()) {
      if (!cell.getValue().isEmpty()) {
        return cell.getKey() + 1;
      }
    }
    return 0;
  }

  /** Returns the sheet's merged ranges by their first rows, once all of it has been read. */
  List<Merge> merges() {
    return found.stream().sorted(Comparator.comparingInt(merge -> merge.first().row())).toList();
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
