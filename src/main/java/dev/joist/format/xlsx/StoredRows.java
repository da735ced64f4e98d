package dev.joist.format.xlsx;

import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * The rows of a sheet as its file stores them, before cells are merged or chosen. For one thread.
 */
abstract class StoredRows implements Closeable {
  /** The sheet's hidden columns, which are known from its first row on. */
  final BitSet hiddenColumns = new BitSet();

  /** The current row's number, as the sheet shows it. */
  int row;

  /** The column that was read last in this row, or -1. */
  int column;

  boolean hidden;

  /**
   * Moves to the next row, and puts its cells that hold something into a map, which it empties
   * first. Returns false, having read all the sheet, if there is none.
   */
  abstract boolean next(Map<Integer, SheetCell> cells) throws IOException;

  /** Returns the ranges that are merged over several rows, once all the sheet has been read. */
  abstract List<CellRange> tallMerges();
}
