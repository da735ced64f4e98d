package dev.joist.format.xlsx;

import java.io.Serializable;

/**
 * The place of a cell.
 *
 * @param column from 0
 * @param row from 1, as a sheet shows it
 */
record CellAddress(int column, int row) implements Serializable {
  static final int MAX_COLUMNS = 16_384;
  static final int MAX_ROWS = 1_048_576;

  private static final int LETTERS = 26;

  /** Reads an address such as {@code B7}. */
  static CellAddress parse(String text) {
    int column = 0;
    int at = 0;
    for (; at < 3 && text.charAt(at) >= 'A'; at++) {
      column = LETTERS * column + (text.charAt(at) & 0x1F);
    }
    int row = Integer.parseInt(text, at, text.length(), 10);
    if (column < 1 || column > MAX_COLUMNS || row < 1) {
      throw new IllegalArgumentException(text + " is no cell");
    }
    return new CellAddress(column - 1, row);
  }

  static String letters(int column) {
    return (column < LETTERS ? "" : letters(column / LETTERS - 1))
        + (char) ('A' + column % LETTERS);
  }

  @Override
  public String toString() {
    return letters(column) + row;
  }
}
