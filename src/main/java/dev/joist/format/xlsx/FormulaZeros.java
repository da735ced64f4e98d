package dev.joist.format.xlsx;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the zero that a formula holds is its result. A program that cannot calculate, such
 * as XlsxWriter, stores 0 for every formula and asks the spreadsheet to calculate on opening.
 */
final class FormulaZeros {
  private final XlsxWorkbook book;
  private @Nullable Boolean placeholders;

  FormulaZeros(XlsxWorkbook book) {
    this.book = book;
  }

  /** Returns whether a formula's stored value is a placeholder, not a calculated result. */
  boolean isPlaceholder(String stored) throws IOException {
    if (!book.asksToBeCalculated() || !isZero(stored)) {
      return false;
    }
    if (placeholders == null) {
      placeholders = !holdsAnyResult();
    }
    return placeholders;
  }

  private static boolean isZero(String stored) {
    return stored.equals("0") || stored.equals("0.0");
  }

  private boolean holdsAnyResult() throws IOException {
    for (Workbook.Sheet sheet : book.sheets()) {
      if (book.has(sheet.part()) && holdsAnyResult(sheet)) {
        return true;
      }
    }
    return false;
  }

  private boolean holdsAnyResult(Workbook.Sheet sheet) throws IOException {
    try (XmlPart xml = book.open(sheet.part())) {
      boolean inFormula = false;
      while (xml.next()) {
        if (inFormula && xml.name().equals("v")) {
          String stored = xml.text();
          if (!stored.isBlank() && !isZero(stored)) {
            return true;
          }
        }
        inFormula = xml.name().equals("f");
      }
      return false;
    }
  }
}
