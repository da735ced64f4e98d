package dev.joist.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.type.ColumnType;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a workbook of one sheet, row by row. A value is a number, a date or a boolean only where
 * that cell holds it exactly, and is text otherwise. Nothing is ever a formula.
 */
final class SheetWriter {
  /** In characters. A longer text is cut off on the screen alone. */
  static final int MAX_WIDTH = 60;

  private static final int MIN_WIDTH = 6;
  private static final int FLUSH_CHARS = 64 << 10;
  private static final int MAX_NUMBER_CHARS = 26;
  private static final int MAX_EXPONENT = 308;
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("0|-?[1-9]\\d*|-?(0|[1-9]\\d*)\\.\\d*[1-9]");
  private static final Pattern ANY_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][+-]?\\d{1,3})?");
  private static final Pattern MOMENT =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T\\d\\d:\\d\\d:\\d\\d(\\.\\d{3})?)?");

  private final ZipOutputStream zip;
  private final List<ColumnType> types;
  private final boolean header;
  private final String[] letters;
  private final StringBuilder xml = new StringBuilder();

  /** A writer that leaves its stream open. */
  SheetWriter(OutputStream out, List<ColumnType> types, boolean header) {
    zip =
        new ZipOutputStream(
            new BufferedOutputStream(CloseShieldOutputStream.wrap(out), FLUSH_CHARS));
    this.types = types;
    this.header = header;
    letters = new String[types.size()];
    Arrays.setAll(letters, CellAddress::letters);
  }

  /** Begins a sheet whose columns' longest texts have these widths. */
  void begin(int[] widths, int rows) throws IOException {
    for (Map.Entry<String, String> part : FixedParts.all().entrySet()) {
      beginPart(part.getKey());
      zip.write(part.getValue().getBytes(UTF_8));
    }
    beginPart(FixedParts.SHEET);
    xml.append(FixedParts.DECLARATION).append("<worksheet xmlns=\"" + FixedParts.MAIN + "\">");
    xml.append("<dimension ref=\"A1:")
        .append(new CellAddress(widths.length - 1, Math.max(1, rows)))
        .append("\"/><sheetViews><sheetView workbookViewId=\"0\">");
    xml.append(
            header
                ? "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/>"
                : "")
        .append("</sheetView></sheetViews><cols>");
    for (int column = 1; column <= widths.length; column++) {
      xml.append(
          "<col min=\"%s\" max=\"%s\" width=\"%s\" customWidth=\"1\"/>"
              .formatted(
                  column,
                  column,
                  2 + Math.max(MIN_WIDTH, Math.min(MAX_WIDTH, widths[column - 1]))));
    }
    xml.append("</cols><sheetData>");
  }

  private void beginPart(String name) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    // So that the same rows give the same bytes.
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    zip.putNextEntry(entry);
  }

  void write(@Nullable String[] values, int row) throws IOException {
    xml.append("<row r=\"").append(row).append("\">");
    for (int column = 0; column < values.length; column++) {
      String value = values[column];
      if (value != null) {
        xml.append("<c r=\"").append(letters[column]).append(row).append('"');
        if (header && row == 1) {
          writeText(value, FixedParts.Style.HEADER);
        } else if (!writeTyped(value, types.get(column))) {
          writeText(value, FixedParts.Style.GENERAL);
        }
      }
    }
    xml.append("</row>");
    if (xml.length() >= FLUSH_CHARS) {
      flush();
    }
  }

  private void writeText(String value, FixedParts.Style style) {
    xml.append(style == FixedParts.Style.GENERAL ? "" : " s=\"" + style.ordinal() + "\"")
        .append(" t=\"inlineStr\"><is><t xml:space=\"preserve\">");
    XmlText.escape(value, xml);
    xml.append("</t></is></c>");
  }

  private boolean writeTyped(String value, ColumnType type) {
    if (type == ColumnType.Simple.BOOLEAN && value.matches("true|false")) {
      xml.append(" t=\"b\"><v>").append(value.equals("true") ? 1 : 0).append("</v></c>");
      return true;
    }
    if (type.isZoneless()) {
      return MOMENT.matcher(value).matches() && writeMoment(value);
    }
    if (value.isEmpty()
        || value.charAt(0) > '9'
        || value.length() > MAX_NUMBER_CHARS
        || !(type.isNumber() ? ANY_NUMBER : PLAIN_NUMBER).matcher(value).matches()) {
      return false;
    }
    BigDecimal number = new BigDecimal(value);
    int wholeDigits = number.precision() - number.scale();
    boolean keepsScale = value.contains(".") && value.endsWith("0") && !value.matches(".*[eE].*");
    // A cell is a double, so it holds any float. Other numbers need digits that it keeps.
    boolean exact =
        type instanceof ColumnType.Floating
            ? Math.abs(wholeDigits) < MAX_EXPONENT
            : Math.max(number.stripTrailingZeros().precision(), wholeDigits)
                    <= NumberFormat.SIGNIFICANT_DIGITS
                && wholeDigits > -MAX_NUMBER_CHARS;
    if (!exact || (number.signum() == 0 && value.startsWith("-"))) {
      return false;
    }
    // The general format would turn twelve digits into 1.23457E+11, and drop a decimal's last
    // zeros.
    int style =
        type instanceof ColumnType.Decimal
                || keepsScale
                || (wholeDigits > 11 && wholeDigits <= NumberFormat.SIGNIFICANT_DIGITS)
            ? FixedParts.styleOfDecimals(Math.max(0, number.scale()))
            : 0;
    writeNumber(value, style);
    return true;
  }

  private boolean writeMoment(String value) {
    LocalDateTime moment;
    try {
      moment =
          value.contains("T") ? LocalDateTime.parse(value) : LocalDate.parse(value).atStartOfDay();
    } catch (DateTimeException fill) {
      return false;
    }
    double serial =
        Duration.between(NumberFormat.EPOCH.atStartOfDay(), moment).toMillis()
            / (double) NumberFormat.MILLIS_PER_DAY;
    if (serial < NumberFormat.FIRST_TRUE_DAY) {
      return false;
    }
    FixedParts.Style style =
        value.contains(".")
            ? FixedParts.Style.MILLISECONDS
            : value.contains("T") ? FixedParts.Style.SECONDS : FixedParts.Style.DATE;
    writeNumber(BigDecimal.valueOf(serial).stripTrailingZeros().toPlainString(), style.ordinal());
    return true;
  }

  private void writeNumber(String number, int style) {
    xml.append(style == 0 ? "" : " s=\"" + style + "\"")
        .append("><v>")
        .append(number)
        .append("</v></c>");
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
