package dev.joist.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a workbook of one sheet, row by row. Nothing is ever a formula. */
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

  private final ZipOutputStream zip;
  private final List<SheetColumn> columns;
  private final WrittenStyles styles;
  private final String[] letters;
  private final StringBuilder xml = new StringBuilder();

  /**
   * A writer for columns that have already seen all their values. It does not close {@code out}.
   */
  SheetWriter(OutputStream out, List<SheetColumn> columns) {
    zip =
        new ZipOutputStream(
            new BufferedOutputStream(CloseShieldOutputStream.wrap(out), FLUSH_CHARS));
    this.columns = columns;
    styles =
        new WrittenStyles(columns.stream().flatMap(column -> column.formats().stream()).toList());
    letters = new String[columns.size()];
    Arrays.setAll(letters, CellAddress::letters);
  }

  /** Begins a sheet of {@code rows} rows, and writes the header unless it is empty. */
  void begin(List<String> header, int rows) throws IOException {
    for (Map.Entry<String, String> part : FixedParts.all(styles).entrySet()) {
      beginPart(part.getKey());
      zip.write(part.getValue().getBytes(UTF_8));
    }
    beginPart(FixedParts.SHEET);
    xml.append(FixedParts.DECLARATION).append("<worksheet xmlns=\"" + FixedParts.MAIN + "\">");
    xml.append("<dimension ref=\"A1:")
        .append(new CellAddress(columns.size() - 1, Math.max(1, rows)))
        .append("\"/><sheetViews><sheetView workbookViewId=\"0\">");
    xml.append(
            header.isEmpty()
                ? ""
                : "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/>")
        .append("</sheetView></sheetViews><cols>");
    for (int column = 1; column <= columns.size(); column++) {
      xml.append(
          "<col min=\"%s\" max=\"%s\" width=\"%s\" customWidth=\"1\"/>"
              .formatted(column, column, MARGIN + columns.get(column - 1).width()));
    }
    xml.append("</cols><sheetData>");
    if (!header.isEmpty()) {
      xml.append("<row r=\"1\">");
      for (int column = 0; column < header.size(); column++) {
        writeCell(WrittenCell.text(header.get(column)), WrittenStyles.HEADER, column, 1);
      }
      xml.append("</row>");
    }
  }

  private void beginPart(String name) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    // A fixed time makes the same rows give the same bytes.
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    zip.putNextEntry(entry);
  }

  void write(@Nullable String[] values, int row) throws IOException {
    xml.append("<row r=\"").append(row).append("\">");
    for (int column = 0; column < values.length; column++) {
      String stored = values[column];
      if (stored != null) {
        WrittenCell cell = columns.get(column).cell(stored);
        writeCell(cell, styles.of(cell.format()), column, row);
      }
    }
    xml.append("</row>");
    if (xml.length() >= FLUSH_CHARS) {
      flush();
    }
  }

  private void writeCell(WrittenCell cell, int style, int column, int row) {
    if (cell.kind() == WrittenCell.Kind.NONE) {
      return;
    }
    xml.append("<c r=\"").append(letters[column]).append(row).append('"');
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
    zip.write(xml.toString().getBytes(UTF_8));
    xml.setLength(0);
  }

  void finish() throws IOException {
    xml.append("</sheetData></worksheet>");
    flush();
    zip.close();
  }
}
