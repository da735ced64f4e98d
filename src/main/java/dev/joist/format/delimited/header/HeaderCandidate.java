package dev.joist.format.delimited.header;

import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.RecordDefect;
import dev.joist.format.delimited.scan.TextPosition;
import dev.joist.table.ColumnNames;
import dev.joist.table.header.HeaderWindow;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows, split in one dialect, as a header.
 *
 * @param window the rows, and what stands above them
 * @param rival rows that begin inside these and hold the keys too, so that the first of these may
 *     be a title
 */
record HeaderCandidate(HeaderWindow.Candidate<Row> window, @Nullable HeaderCandidate rival) {
  /**
   * One of its rows.
   *
   * @param dialect how it was split
   * @param cells its values, with the empty ones at its end
   * @param width its values, without those
   * @param line where it begins
   * @param next where the row under it begins
   * @param defect what is wrong with it, if anything
   */
  record Row(
      Dialect dialect,
      int cells,
      int width,
      long line,
      TextPosition next,
      @Nullable RecordDefect defect) {}

  List<String> names() {
    return window.names();
  }

  int filled() {
    return window.filled();
  }

  int titles() {
    return window.titles();
  }

  /**
   * Returns the dialect of its widest row, which shows best whether a space follows each delimiter.
   */
  Dialect dialect() {
    return Collections.max(window.places(), Comparator.comparingInt(Row::width)).dialect();
  }

  int cells() {
    return window.places().stream().mapToInt(Row::cells).max().orElseThrow();
  }

  long line() {
    return window.first().line();
  }

  long lastLine() {
    return window.last().line();
  }

  TextPosition next() {
    return window.last().next();
  }

  private Row worst() {
    return window.places().stream()
        .filter(row -> row.defect() != null)
        .findFirst()
        .orElse(window.first());
  }

  @Nullable RecordDefect defect() {
    return worst().defect();
  }

  long lineOfDefect() {
    return worst().line();
  }

  /** Returns whether all its rows have as many values. */
  boolean isEven() {
    return window.places().stream().allMatch(row -> row.cells() == window.first().cells());
  }

  List<String> missing(List<String> keys) {
    return missing(keys, names());
  }

  static List<String> missing(List<String> keys, List<String> names) {
    return keys.stream().filter(key -> ColumnNames.candidates(names, key).isEmpty()).toList();
  }
}
