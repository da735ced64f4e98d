package dev.joist.format.xlsx;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A rectangle of cells.
 *
 * @param first its top left
 * @param last its bottom right
 */
record CellRange(CellAddress first, CellAddress last) implements Serializable {
  static final CellRange WHOLE_SHEET =
      new CellRange(
          new CellAddress(0, 1), new CellAddress(CellAddress.MAX_COLUMNS - 1, Integer.MAX_VALUE));

  private static final String CORNER = "([A-Z]{1,3})([1-9]\\d{0,6})?";

  /** Reads what a user gave as {@code --range}, in which a corner may lack its row. */
  static CellRange ofOption(String given) {
    Matcher corners =
        Pattern.compile(CORNER + ":" + CORNER)
            .matcher(given.strip().replace("$", "").toUpperCase(Locale.ROOT));
    if (!corners.matches()) {
      throw malformed(given);
    }
    CellRange range;
    try {
      range =
          new CellRange(
              CellAddress.parse(corners.group(1) + requireNonNullElse(corners.group(2), "1")),
              CellAddress.parse(
                  corners.group(3) + requireNonNullElse(corners.group(4), CellAddress.MAX_ROWS)));
    } catch (IllegalArgumentException pastTheLastColumn) {
      throw malformed(given);
    }
    if (range.width() < 1 || range.last.row() < range.first.row()) {
      throw malformed(given);
    }
    return range;
  }

  private static InvalidJobException malformed(String given) {
    return new InvalidJobException(
        "--range "
            + Phrases.quoted(given)
            + " is no range of cells. Give its top left and its bottom right, such as A3:F20, or A3:F for every row from 3 on.");
  }

  /** Reads {@code B7:D9}, or one cell's address. */
  static CellRange parse(String text) {
    int colon = text.indexOf(':');
    return new CellRange(
        CellAddress.parse(colon < 0 ? text : text.substring(0, colon)),
        CellAddress.parse(text.substring(colon + 1)));
  }

  int width() {
    return last.column() - first.column() + 1;
  }

  boolean holdsRow(int row) {
    return row >= first.row() && row <= last.row();
  }

  boolean touchesRows(long firstRow, long lastRow) {
    return first.row() <= lastRow && last.row() >= firstRow;
  }

  @Override
  public String toString() {
    return first + ":" + last;
  }
}
