package dev.joist.scan;

import dev.joist.table.FileColumns;
import java.util.List;

/**
 * Numbers the vectors of one file's scan: first the stored columns by their places in the file,
 * then the computed ones, and last the row's address.
 */
final class ScanPlaces {
  private final FileColumns file;
  private final int[] storedColumns;

  ScanPlaces(FileColumns file) {
    this.file = file;
    storedColumns = new int[file.places().size()];
    for (int column = 0; column < storedColumns.length; column++) {
      storedColumns[file.places().get(column)] = column;
    }
  }

  /**
   * Returns the place of one of the input's columns. The number after them all stands for the
   * address.
   */
  int of(int column) {
    Integer computation = file.computation().results().get(column);
    if (computation != null) {
      return firstComputed() + computation;
    }
    return column < storedColumns.length ? file.places().get(column) : address();
  }

  int firstComputed() {
    return storedColumns.length;
  }

  int address() {
    return firstComputed() + file.computation().program().columns().size();
  }

  boolean isStored(int place) {
    return place < firstComputed();
  }

  int storedColumn(int place) {
    return storedColumns[place];
  }

  int computation(int place) {
    return place - firstComputed();
  }

  /** Returns the places of the stored columns that filters and computed columns read. */
  List<Integer> ofOperands() {
    return file.computation().program().operands().stream()
        .map(operand -> file.places().get(operand.column()))
        .toList();
  }
}
