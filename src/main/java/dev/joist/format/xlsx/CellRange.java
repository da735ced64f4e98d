package dev.joist.format.xlsx;

import java.io.Serializable;

/**
 * A rectangle of cells.
 *
 * @param first its top left
 * @param last its bottom right
 */
record CellRange(CellAddress first, CellAddress last) implements Serializable {
  /** Reads {@code B7:D9}, or one cell's address. */
  static CellRange parse(String text) {
    int colon = text.indexOf(':');
    return new CellRange(
        CellAddress.parse(colon < 0 ? text : text.substring(0, colon)),
        CellAddress.parse(text.substring(colon + 1)));
  }

  @Override
  public String toString() {
    return first + ":" + last;
  }
}
