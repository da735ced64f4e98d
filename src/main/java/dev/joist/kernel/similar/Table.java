package dev.joist.kernel.similar;

import dev.joist.kernel.key.KeyLabels;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.sort.RowIds;
import java.io.IOException;
import java.util.List;

/**
 * All the rows of one side. A row's number is its place among them. The first compared cell has its
 * {@link Values}.
 */
public record Table(RowLayout layout, List<Slice> slices) {
  interface RowAction {
    void accept(int number, Row row) throws IOException;
  }

  public int rows() {
    return Math.toIntExact(Slice.totalRows(slices));
  }

  void forEach(RowAction action) throws IOException {
    forEach(0, rows(), action);
  }

  /** Passes on the rows from one number up to another, and reads only their slices. */
  void forEach(int from, int to, RowAction action) throws IOException {
    Row row = layout.newRow();
    Bytes buffer = new Bytes();
    int first = 0;
    for (Slice slice : slices) {
      if (first < to && first + slice.rows() > from) {
        buffer.clear();
        slice.appendTo(buffer);
        for (int number = first, at = 0; at < buffer.size() && number < to; number++) {
          at = row.read(buffer.array(), at);
          if (number >= from) {
            action.accept(number, row);
          }
        }
      }
      first += slice.rows();
    }
  }

  boolean hasKey() {
    return !layout.key().labelOnly();
  }

  boolean canMatch(Row row) {
    return layout.canMatch(row);
  }

  Values newValues() {
    return new Values(layout.cells().get(layout.comparedCell()).columns().size());
  }

  Values read(Row row, Values into) {
    return into.read(row.bytes(), layout.comparedCell(row));
  }

  /** Returns the values of a row's key, as its input has them. */
  List<String> key(Row row) {
    return hasKey() ? KeyLabels.key(row.label()).parts() : List.of();
  }

  long keyHash(Row row) {
    return hasKey() ? row.hash() : 0;
  }

  /** Returns a number that rows share if they have one key, and are equal once cleaned. */
  long identity(Row row) {
    return identity(keyHash(row), Values.hash(row.bytes(), layout.comparedCell(row)));
  }

  static long identity(long keyHash, long valuesHash) {
    return Swar.mix(keyHash * 31 + valuesHash);
  }

  /** Returns what gives a row's place in its files. Rows that a pass has left come in no order. */
  Order order() {
    int cell = layout.numberOf(RowIds.CELL);
    return (number, row) -> cell == RowTemplate.NO_CELL ? number : RowIds.read(row, cell);
  }

  interface Order {
    long of(int number, Row row);
  }

  /** Returns a cursor on a row that {@link Row#copy} made. */
  Row rowOf(byte[] copy) {
    Row row = layout.newRow();
    row.read(copy, 0);
    return row;
  }
}
