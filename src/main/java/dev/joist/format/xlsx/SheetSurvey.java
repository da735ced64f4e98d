package dev.joist.format.xlsx;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.value.NumberSurvey;
import dev.joist.table.SizeEstimate;
import java.util.EnumSet;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * What the rows below a header hold. Any cell may be of any kind, so all are read for the types.
 */
final class SheetSurvey {
  private final NavigableMap<Integer, Values> columns = new TreeMap<>();
  private final Bytes text = new Bytes();
  private final int maxWidth;
  private boolean hasGoodRow;
  private long rows;
  private long dataBytes;

  private record Values(Set<SheetCell.Kind> kinds, NumberSurvey numbers) {}

  /**
   * A survey that ignores rows with a value beyond {@code maxWidth} columns, since those are bad
   * rows.
   */
  SheetSurvey(int maxWidth) {
    this.maxWidth = maxWidth;
  }

  /** Adds the sheet's current row. */
  void add(SheetRows sheet) {
    if (sheet.width() <= maxWidth) {
      rows++;
      hasGoodRow = hasGoodRow || !sheet.cells().containsValue(SheetCell.UNCALCULATED);
      sheet.cells().headMap(maxWidth).forEach(this::add);
    }
  }

  private void add(int column, SheetCell cell) {
    Values values =
        columns.computeIfAbsent(
            column, absent -> new Values(EnumSet.noneOf(SheetCell.Kind.class), new NumberSurvey()));
    dataBytes += cell.text().length();
    if (cell.kind() != SheetCell.Kind.UNCALCULATED) {
      values.kinds().add(cell.kind());
    }
    if (cell.kind() == SheetCell.Kind.NUMBER) {
      text.clear();
      cell.addTyped(text);
      values.numbers().add(text.array(), 0, text.size());
    }
  }

  /** A column whose cells differ in kind is text, in which each keeps its own spelling. */
  ColumnType type(int column) {
    Values values = columns.get(column);
    if (values == null || values.kinds().size() != 1) {
      return values == null ? Simple.NULL : Simple.TEXT;
    }
    return switch (values.kinds().iterator().next()) {
      case NUMBER -> values.numbers().type();
      case BOOLEAN -> Simple.BOOLEAN;
      case DATE -> Simple.DATE;
      case TIMESTAMP -> new ColumnType.Timestamp(3, false);
      // Spark refuses a whole Parquet file that has a column of times of day.
      case TEXT, TIME, UNCALCULATED -> Simple.TEXT;
    };
  }

  /** Returns the columns up to the last that holds something. */
  int width() {
    return columns.isEmpty() ? 0 : columns.lastKey() + 1;
  }

  boolean hasGoodRow() {
    return hasGoodRow;
  }

  SizeEstimate estimate(int width) {
    return new SizeEstimate(dataBytes + rows * width, dataBytes, rows, true);
  }
}
