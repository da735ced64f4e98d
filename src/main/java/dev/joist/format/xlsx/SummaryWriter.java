package dev.joist.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.report.SummarySheet;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes the XML of a report's first sheet. A line's last text spreads over the columns that are
 * left.
 */
final class SummaryWriter {
  private static final int[] WIDTHS = {30, 22, 22, 22};
  private static final int LINE_POINTS = 15;

  /** A summary of up to so many lines is shrunk to fit the page that is signed. */
  private static final int LINES_ON_ONE_PAGE = 60;

  /** A sentence with its labels may be longer than a cell holds. */
  private static final int MAX_CHARS = 2_000;

  private final WrittenStyles styles;
  private final StringBuilder xml = new StringBuilder();
  private final List<String> merged = new ArrayList<>();

  SummaryWriter(WrittenStyles styles) {
    this.styles = styles;
  }

  static List<WrittenStyles.Look> looks(SummarySheet summary) {
    return summary.lines().stream()
        .flatMap(line -> IntStream.range(0, WIDTHS.length).mapToObj(column -> look(line, column)))
        .toList();
  }

  private static WrittenStyles.Look look(SummarySheet.Line line, int column) {
    BigDecimal number = column < line.cells().size() ? line.cells().get(column).number() : null;
    return new WrittenStyles.Look(
        line.style(),
        number == null ? "" : "#,##0" + WrittenCell.decimals(number),
        number != null || (column > 0 && line.style() == SummarySheet.Style.HEADING));
  }

  void write(SummarySheet summary, OutputStream out) throws IOException {
    xml.append(
        FixedParts.DECLARATION
            + "<worksheet xmlns=\""
            + FixedParts.MAIN
            + "\">"
            + SheetWriter.FITS_PAGE);
    xml.append(
        "<sheetViews><sheetView showGridLines=\"0\" tabSelected=\"1\" workbookViewId=\"0\"/></sheetViews><cols>");
    for (int column = 0; column < WIDTHS.length; column++) {
      xml.append(SheetWriter.column(column, WIDTHS[column]));
    }
    xml.append("</cols><sheetData>");
    for (int row = 0; row < summary.lines().size(); row++) {
      writeLine(summary.lines().get(row), row + 1);
    }
    xml.append("</sheetData><mergeCells>").append(String.join("", merged)).append("</mergeCells>");
    xml.append("<pageSetup fitToHeight=\"")
        .append(summary.lines().size() <= LINES_ON_ONE_PAGE ? 1 : 0)
        .append("\"/></worksheet>");
    out.write(xml.toString().getBytes(UTF_8));
  }

  private void writeLine(SummarySheet.Line line, int row) {
    List<SummarySheet.Cell> cells = line.cells();
    int last = cells.size() - 1;
    boolean spreads =
        last >= 0
            && last < WIDTHS.length - 1
            && cells.get(last).number() == null
            && (last == 0 || line.style() == SummarySheet.Style.PLAIN);
    if (spreads) {
      merged.add(
          "<mergeCell ref=\""
              + new CellAddress(last, row)
              + ":"
              + new CellAddress(WIDTHS.length - 1, row)
              + "\"/>");
    }
    // A spreadsheet does not fit a row's height to merged cells.
    int lines = 1;
    for (int column = 0; column <= last; column++) {
      int width =
          Arrays.stream(WIDTHS, column, spreads && column == last ? WIDTHS.length : column + 1)
              .sum();
      int shown = line.style() == SummarySheet.Style.TITLE ? width * 2 / 3 : width;
      lines = Math.max(lines, (Phrases.width(text(cells.get(column))) + shown - 1) / shown);
    }
    int points =
        switch (line.style()) {
          case TITLE -> LINE_POINTS * 3 / 2 * lines;
          case SIGNATURE -> 2 * LINE_POINTS;
          case HEADING, PLAIN, TOTAL -> LINE_POINTS * lines;
        };
    xml.append("<row r=\"%s\" ht=\"%s\" customHeight=\"1\">".formatted(row, points));
    for (int column = 0; column < WIDTHS.length && last >= 0; column++) {
      WrittenCell cell = column <= last ? cell(cells.get(column)) : WrittenCell.NONE;
      int style = styles.of(look(line, column));
      if (cell.kind() == WrittenCell.Kind.NONE) {
        xml.append("<c r=\"%s\" s=\"%s\"/>".formatted(new CellAddress(column, row), style));
      } else {
        SheetWriter.writeCell(cell, style, CellAddress.letters(column), row, xml);
      }
    }
    xml.append("</row>");
  }

  private static String text(SummarySheet.Cell cell) {
    return cell.text().length() > MAX_CHARS
        ? cell.text()
                .substring(
                    0,
                    cell.text().offsetByCodePoints(0, cell.text().codePointCount(0, MAX_CHARS) - 1))
            + "..."
        : cell.text();
  }

  /** A total that a spreadsheet would round is written as text. */
  private static WrittenCell cell(SummarySheet.Cell cell) {
    BigDecimal number = cell.number();
    return number != null && WrittenCell.isShownWhole(number)
        ? WrittenCell.number(number.toPlainString(), number)
        : WrittenCell.text(text(cell));
  }
}
