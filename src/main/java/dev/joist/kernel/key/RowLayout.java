package dev.joist.kernel.key;

import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.EmptyCellEncoder;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.type.ValueForm;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * What the encoded rows of one side hold.
 *
 * @param key how the key is made
 * @param cells the runs of columns that the outputs need
 * @param dropMissing whether rows with a missing key are left out
 * @param keys which keys a row is encoded under
 * @param comparedCells the cells that a join compares besides its key. Where one is empty, the
 *     row's key counts as missing.
 */
public record RowLayout(
    KeyRule key, List<Cell> cells, boolean dropMissing, Keys keys, List<Integer> comparedCells)
    implements Serializable {
  /** A layout for a join on equal keys. */
  public RowLayout(KeyRule key, List<Cell> cells, boolean dropMissing, Keys keys) {
    this(key, cells, dropMissing, keys, List.of());
  }

  /**
   * Returns a layout for rows that are not joined, but only written. A column of text stands in for
   * their key.
   */
  public static RowLayout withoutKey(int anyText, List<Cell> cells) {
    return new RowLayout(
        KeyRule.label(List.of(anyText), List.of(ValueForm.TEXT), 1), cells, false, Keys.ACTUAL);
  }

  /** Returns the one cell that a range join compares. */
  public int comparedCell() {
    return comparedCells.get(0);
  }

  public long comparedCell(Row row) {
    return row.cell(comparedCell());
  }

  /**
   * Returns whether any row could match this one. An empty compared value never matches, even where
   * missing keys match each other.
   */
  public boolean canMatch(Row row) {
    for (int i = 0; i < comparedCells.size(); i++) {
      if (Span.length(row.cell(comparedCells.get(i))) == 0) {
        return false;
      }
    }
    return row.canMatch(key.matchMissing());
  }

  /**
   * Finishes a batch whose keys and cells are set. It marks rows with an empty compared cell as
   * missing, drops missing rows if the layout asks for that, and hashes the keys.
   */
  public void finish(RowBatch batch) {
    markMissing(batch);
    batch.hashKeys();
  }

  /** Likewise, but hashes no key. */
  void markMissing(RowBatch batch) {
    for (int i = 0; i < comparedCells.size(); i++) {
      batch.addMissing(batch.emptyCells(comparedCells.get(i)));
    }
    if (dropMissing && batch.missing() != 0) {
      batch.remove(batch.missing());
    }
  }

  /** Which keys a row is encoded under. */
  public enum Keys {
    ACTUAL,
    /** The actual key. The row has one more cell for its id, which is added after it is read. */
    WITH_ROW_ID,
    /**
     * Each distinct form of the key under the {@link KeyVariants}. Each form is a row, whose cell
     * names the variants that give it.
     */
    VARIANTS
  }

  /**
   * Columns that an output writes side by side.
   *
   * @param columns the columns, in output order
   * @param forms what their values are turned into
   * @param encoder how that output writes them
   */
  public record Cell(List<Integer> columns, List<ValueForm> forms, CellEncoder encoder)
      implements Serializable {
    /** Returns a cell that has nothing as its row is read. */
    public static Cell empty(String purpose) {
      return new Cell(List.of(), List.of(), new EmptyCellEncoder(purpose));
    }
  }

  /** The layout for a file in which column {@code i} stands at {@code places.apply(i)}. */
  public RowLayout reordered(UnaryOperator<Integer> places) {
    UnaryOperator<List<Integer>> move = columns -> columns.stream().map(places).toList();
    return new RowLayout(
        key.withColumns(move.apply(key.columns())),
        cells.stream()
            .map(cell -> new Cell(move.apply(cell.columns()), cell.forms(), cell.encoder()))
            .toList(),
        dropMissing,
        keys,
        comparedCells);
  }

  /** Returns the cell that holds the key's own values, from which it can be made again. */
  public Cell keyValues() {
    return keyValues(key);
  }

  /** Returns the cell that holds the values of a key. */
  public static Cell keyValues(KeyRule key) {
    return new Cell(key.columns(), key.forms(), new BinaryCellEncoder());
  }

  /** Returns the columns that its keys and cells are made of, in their order. */
  public List<Integer> columnsUsed() {
    Set<Integer> used = new TreeSet<>(key.columns());
    cells.forEach(cell -> used.addAll(cell.columns()));
    return List.copyOf(used);
  }

  /** Returns the number of one of its cells, or {@link RowTemplate#NO_CELL} if it lacks that. */
  public int numberOf(Cell cell) {
    return cells.indexOf(cell);
  }

  /** Returns this layout for rows that have another key. */
  public RowLayout withKey(KeyRule other) {
    return new RowLayout(other, cells, dropMissing, keys, comparedCells);
  }

  /** Returns whether a value can make its row bad. */
  public boolean mayRefuse() {
    return cells.stream().anyMatch(cell -> cell.encoder().mayRefuse());
  }

  public RowBatch newBatch() {
    return new RowBatch(cellCount());
  }

  public Row newRow() {
    return new Row(cellCount());
  }

  private int cellCount() {
    return keys == Keys.VARIANTS ? 1 : cells.size() + (keys == Keys.WITH_ROW_ID ? 1 : 0);
  }

  public RowLayout withRowId() {
    return new RowLayout(key, cells, dropMissing, Keys.WITH_ROW_ID, comparedCells);
  }

  /** Returns the cell that its rows have {@link #withRowId}. */
  public int rowIdCell() {
    return cells.size();
  }
}
