package dev.joist.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.report.SummarySheet;
import dev.joist.table.Sheet;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * Writes a workbook's package: its sheets, and the parts around them. It closes no stream that it
 * is given.
 */
public final class WorkbookWriter {
  private static final int BUFFER_BYTES = 64 << 10;

  private final ZipOutputStream zip;

  private WorkbookWriter(OutputStream out, FixedParts parts) throws IOException {
    zip =
        new ZipOutputStream(
            new BufferedOutputStream(CloseShieldOutputStream.wrap(out), BUFFER_BYTES));
    for (Map.Entry<String, String> part : parts.all().entrySet()) {
      beginPart(part.getKey());
      zip.write(part.getValue().getBytes(UTF_8));
    }
  }

  static void writeTable(SurveyedSheet sheet, OutputStream out) throws IOException {
    WrittenStyles styles = new WrittenStyles(formats(List.of(sheet)), List.of());
    WorkbookWriter book =
        new WorkbookWriter(out, new FixedParts(List.of(sheet.table().name()), Map.of(), styles));
    new SheetWriter(book.beginSheet(0), styles).writeTable(sheet);
    book.zip.close();
  }

  /**
   * Writes a report: its summary, and then its lists.
   *
   * @param name what to call the workbook in messages
   */
  public static void writeReport(
      String name, SummarySheet summary, List<Sheet> tables, OutputStream out) throws IOException {
    List<String> names = new ArrayList<>(List.of(SummarySheet.NAME));
    List<SurveyedSheet> lists = new ArrayList<>();
    Map<Integer, CellAddress> filtered = new TreeMap<>();
    for (Sheet table : tables) {
      lists.add(new SurveyedSheet("The sheet " + table.name() + " of " + name, table, true));
      filtered.put(names.size(), lists.get(lists.size() - 1).lastCell());
      names.add(table.name());
    }
    WrittenStyles styles = new WrittenStyles(formats(lists), SummaryWriter.looks(summary));
    WorkbookWriter book = new WorkbookWriter(out, new FixedParts(names, filtered, styles));
    new SummaryWriter(styles).write(summary, book.beginSheet(0));
    for (int number = 0; number < lists.size(); number++) {
      new SheetWriter(book.beginSheet(1 + number), styles).writeList(lists.get(number));
    }
    book.zip.setComment(SummarySheet.SIGNATURE);
    book.zip.close();
  }

  private static List<String> formats(List<SurveyedSheet> sheets) {
    return sheets.stream()
        .flatMap(sheet -> sheet.columns().stream())
        .flatMap(column -> column.formats().stream())
        .toList();
  }

  private OutputStream beginSheet(int number) throws IOException {
    beginPart(FixedParts.sheet(number));
    return zip;
  }

  private void beginPart(String name) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    // A fixed time makes the same rows give the same bytes.
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    zip.putNextEntry(entry);
  }
}
