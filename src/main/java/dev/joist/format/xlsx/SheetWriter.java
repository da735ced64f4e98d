package dev.joist.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the XML of one sheet of a table, row by row. Nothing is ever a formula. */
final class SheetWriter {
  /**
   * The limit for the XML of all cells, which leaves room for the rows' tags. Past 4 GiB a ZIP
   * needs ZIP64, and Excel reports Java's form of that as damaged.
   */
  static final long MAX_BYTES = 4_000L << 20;

  /** The markup of a cell with an address such as AB1234567, which is about the longest. */
  static final int TEXT_MARKUP_BYTES =
      "<c r='AB1234567' t='inlineStr'><is><t xml:space='preserve'></t></is></c>".length();

  static final int TYPED_MARKUP_BYTES = "<c r='AB1234567' s='123'><v></v></c>".length();

  private static final int FLUSH_CHARS = 64 << 10;

  /** The characters that a column is wider than its values. */
  private static final int MARGIN = 2;

  /** The characters that a filter's button hides of a header. */
  private static final int BUTTON = 3;

  static final String FITS_PAGE = "<sheetPr><pageSetUpPr fitToPage=\"1\"/></sheetPr>";

  private final OutputStream out;
  private final WrittenStyles styles;
  private final StringBuilder xml =
      new StringBuilder(FixedParts.DECLARATION + "<worksheet xmlns=\"" + FixedParts.MAIN + "\">");
  private int row;

  SheetWriter(OutputStream out, WrittenStyles styles) {
    this.out = out;
    this.styles = styles;
  }

  void writeTable(SurveyedSheet sheet) throws IOException {
    writeCells(sheet, MARGIN);
    writeChoices(sheet.table().schema().choices());
    xml.append("</worksheet>");
    flush();
  }

  /**
   * Gives each such column a drop-down list of its words, which are Joist's own and need no
   * escaping.
   */
  private void writeChoices(Map<Integer, List<String>> choices) {
    if (choices.isEmpty()) {
      return;
    }
    xml.append("<dataValidations count=\"").append(choices.size()).append("\">");
    choices.forEach(
        (column, words) ->
            xml.append(
                "<dataValidation type=\"list\" allowBlank=\"1\" showErrorMessage=\"1\" sqref=\"%1$s2:%1$s%2$s\"><formula1>\"%3$s\"</formula1></dataValidation>"
                    .formatted(
                        CellAddress.letters(column), Math.max(2, row), String.join(",", words))));
    xml.append("</dataValidations>");
  }

  /** Writes a table to be read by people: it has a filter, and prints on the width of one page. */
  void writeList(SurveyedSheet sheet) throws IOException {
    xml.append(FITS_PAGE);
    writeCells(sheet, MARGIN + BUTTON);
    xml.append("<autoFilter ref=\"A1:")
        .append(sheet.lastCell())
        .append(
            "\"/><printOptions gridLines=\"1\"/><pageSetup orientation=\"landscape\" fitToHeight=\"0\"/></worksheet>");
    flush();
  }

  private void writeCells(SurveyedSheet sheet, int margin) throws IOException {
    List<SheetColumn> columns = sheet.columns();
    List<String> header = sheet.header();
    String[] letters = new String[columns.size()];
    Arrays.setAll(letters, CellAddress::letters);
    xml.append("<dimension ref=\"A1:")
        .append(sheet.lastCell())
        .append("\"/><sheetViews><sheetView workbookViewId=\"0\">");
    xml.append(
            header.isEmpty()
                ? ""
                : "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/>")
        .append("</sheetView></sheetViews><cols>");
    for (int column = 0; column < columns.size(); column++) {
      xml.append(column(column, margin + columns.get(column).width()));
    }
    xml.append("</cols><sheetData>");
    if (!header.isEmpty()) {
      xml.append("<row r=\"").append(++row).append("\">");
      for (int column = 0; column < header.size(); column++) {
        writeCell(
            WrittenCell.text(header.get(column)), WrittenStyles.HEADER, letters[column], row, xml);
      }
      xml.append("</row>");
    }
    sheet.table().rows().forEach(values -> writeRow(values, columns, letters));
    xml.append("</sheetData>");
  }

  static String column(int number, int width) {
    return "<col min=\"%s\" max=\"%s\" width=\"%s\" customWidth=\"1\"/>"
        .formatted(number + 1, number + 1, width);
  }

  private void writeRow(@Nullable String[] values, List<SheetColumn> columns, String[] letters)
      throws IOException {
    xml.append("<row r=\"").append(++row).append("\">");
    for (int column = 0; column < values.length; column++) {
      String stored = values[column];
      if (stored != null) {
        WrittenCell cell = columns.get(column).cell(stored);
        writeCell(cell, styles.of(cell.format()), letters[column], row, xml);
      }
    }
    xml.append("</row>");
    if (xml.length() >= FLUSH_CHARS) {
      flush();
    }
  }

  static void writeCell(WrittenCell cell, int style, String letters, int row, StringBuilder xml) {
    if (cell.kind() == WrittenCell.Kind.NONE) {
      return;
    }
    xml.append("<c r=\"").append(letters).append(row).append('"');
    if (style != WrittenStyles.GENERAL) {
      xml.append(" s=\"").append(style).append('"');
    }
    if (cell.kind() == WrittenCell.Kind.TEXT || cell.kind() == WrittenCell.Kind.FILL) {
      xml.append(" t=\"inlineStr\"><is><t xml:space=\"preserve\">");
      XmlText.escape(cell.stored(), xml);
      xml.append("</t></is></c>");
    } else {
      xml.append(cell.kind() == WrittenCell.Kind.BOOLEAN ? " t=\"b\"><v>" : "><v>")
          .append(cell.stored())
          .append("</v></c>");
    }
  }

  private void flush() throws IOException {
    out.write(xml.toString().getBytes(UTF_8));
    xml.setLength(0);
  }
}
