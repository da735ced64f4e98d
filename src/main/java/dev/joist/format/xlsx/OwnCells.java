package dev.joist.format.xlsx;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * Reads the cells of a workbook that Joist wrote back as the exact values that were written. No
 * spreadsheet has calculated with them, so they need no rounding. A spreadsheet that saves the
 * workbook replaces Joist's application name, and this class then no longer applies.
 */
final class OwnCells {
  static final String APPLICATION = "joist";

  private static final Pattern SCIENTIFIC = Pattern.compile("-?\\d(\\.\\d{1,20})?e[+-]\\d{1,3}");

  private OwnCells() {}

  /**
   * Returns a cell as Joist wrote it. {@code usual} is how the cell would be read from any other
   * workbook.
   */
  static SheetCell asWritten(SheetCell usual, String stored, String format) {
    if (usual.kind() == SheetCell.Kind.TIMESTAMP) {
      String text = Moments.respell(usual.text(), format);
      return text.equals(usual.text()) ? usual : new SheetCell(SheetCell.Kind.TEXT, text);
    }
    if (usual.kind() != SheetCell.Kind.NUMBER) {
      return usual;
    }
    if (SCIENTIFIC.matcher(stored).matches()) {
      return new SheetCell(SheetCell.Kind.NUMBER, new BigDecimal(stored).toPlainString());
    }
    return PlainValues.PLAIN_DECIMAL.matcher(stored).matches()
        ? new SheetCell(SheetCell.Kind.NUMBER, stored)
        : usual;
  }
}
