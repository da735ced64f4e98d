package dev.joist.format.xlsx;

import dev.joist.words.Phrases;
import java.util.Set;
import java.util.TreeSet;

/**
 * One column of a sheet that is being written. It sees all its values first, and gets a type only
 * if they all have that type. A spreadsheet's SUM skips text, so a column that mixed text and
 * numbers would add up wrongly.
 */
final class SheetColumn {
  /**
   * The widest column, in characters. Longer text is stored whole, and only its display is cut off.
   */
  private static final int MAX_WIDTH = 60;

  private static final int MIN_WIDTH = 6;

  /** Excel allows a workbook some 200 formats of numbers. */
  private static final int MAX_FORMATS = 100;

  private final ValueReading reading;
  private final Set<String> formats = new TreeSet<>();
  private WrittenCell.Kind kind = WrittenCell.Kind.NONE;
  private boolean hasTrailingZero;
  private boolean hasNegativeZero;
  private int textWidth;
  private int typedWidth;
  private long textBytes;
  private long typedBytes;

  SheetColumn(ValueReading reading) {
    this.reading = reading;
  }

  void addHeader(String name) {
    textWidth = Phrases.width(name);
    typedWidth = textWidth;
  }

  void add(String stored) {
    String text = text(stored);
    if (2 * text.length() > textWidth && textWidth < MAX_WIDTH) {
      textWidth = Math.max(textWidth, Phrases.width(text));
    }
    textBytes += text.isEmpty() ? 0 : SheetWriter.TEXT_MARKUP_BYTES + XmlText.escapedBytes(text);
    if (kind != WrittenCell.Kind.TEXT) {
      addTyped(reading.cell(stored));
    }
  }

  private void addTyped(WrittenCell cell) {
    typedWidth = Math.max(typedWidth, cell.width());
    typedBytes +=
        switch (cell.kind()) {
          case NONE -> 0;
          case TEXT, FILL -> SheetWriter.TEXT_MARKUP_BYTES + XmlText.escapedBytes(cell.stored());
          case NUMBER, MOMENT, BOOLEAN -> SheetWriter.TYPED_MARKUP_BYTES + cell.stored().length();
        };
    if (cell.kind() == WrittenCell.Kind.NONE || cell.kind() == WrittenCell.Kind.FILL) {
      return;
    }
    formats.add(cell.format());
    boolean agrees = kind == WrittenCell.Kind.NONE || kind == cell.kind();
    kind = agrees && formats.size() <= MAX_FORMATS ? cell.kind() : WrittenCell.Kind.TEXT;
    if (kind == WrittenCell.Kind.NUMBER) {
      String number = cell.stored();
      hasTrailingZero |= number.endsWith("0") && number.contains(".");
      hasNegativeZero |= number.startsWith("-0") && Double.parseDouble(number) == 0;
    }
  }

  /**
   * Returns whether the column may hold two spellings of one number, such as 1.1 and 1.10, which
   * numeric cells would make equal.
   */
  boolean mayLoseCodes() {
    return kind == WrittenCell.Kind.NUMBER
        && reading.mayHoldCodes()
        && ((hasTrailingZero && formats.size() > 1) || hasNegativeZero);
  }

  void makeText() {
    kind = WrittenCell.Kind.TEXT;
  }

  String text(String stored) {
    return reading.text(stored);
  }

  WrittenCell cell(String stored) {
    return kind == WrittenCell.Kind.TEXT ? WrittenCell.text(text(stored)) : reading.cell(stored);
  }

  Set<String> formats() {
    return kind == WrittenCell.Kind.TEXT ? Set.of() : formats;
  }

  /** Returns about the bytes of its cells so far, before they are packed. */
  long bytes() {
    return kind == WrittenCell.Kind.TEXT ? textBytes : typedBytes;
  }

  int width() {
    return Math.max(
        MIN_WIDTH, Math.min(MAX_WIDTH, kind == WrittenCell.Kind.TEXT ? textWidth : typedWidth));
  }
}
