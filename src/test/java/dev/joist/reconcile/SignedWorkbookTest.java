package dev.joist.reconcile;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Reads reports back with Apache POI. */
@Tag("slow")
class SignedWorkbookTest extends Examples {
  private XSSFWorkbook open() throws IOException {
    return new XSSFWorkbook(Files.newInputStream(shell.path("r.xlsx")));
  }

  private static List<String> names(XSSFWorkbook book) {
    return IntStream.range(0, book.getNumberOfSheets()).mapToObj(book::getSheetName).toList();
  }

  private static List<String> lines(XSSFSheet sheet) {
    List<String> lines = new ArrayList<>();
    for (Row row : sheet) {
      lines.add(
          IntStream.range(0, Math.max(0, row.getLastCellNum()))
              .mapToObj(
                  column -> new DataFormatter(Locale.ROOT).formatCellValue(row.getCell(column)))
              .collect(Collectors.joining("|"))
              .replaceAll("\\|+$", ""));
    }
    return lines;
  }

  /** Adds up a column as a spreadsheet does, which skips text. */
  private static String sum(XSSFSheet sheet, String name) {
    int column = List.of(lines(sheet).get(0).split("\\|")).indexOf(name);
    double sum = 0;
    for (Row row : sheet) {
      Cell cell = row.getCell(column);
      sum +=
          cell != null && cell.getCellType() == CellType.NUMERIC ? cell.getNumericCellValue() : 0;
    }
    return String.format(Locale.ROOT, "%,.2f", sum);
  }

  @Test
  void theListsAddUpToTheSummaryWhateverTheResultHas() throws IOException {
    assertEquals(
        0,
        shell
            .run(
                "run pipelines/bank.yaml --strategy shuffle --filter group=1 --report ~/r.xlsx --report ~/r.html")
            .exit());
    try (XSSFWorkbook book = open()) {
      assertEquals(
          List.of("Summary", "Matched", "Open left", "Open right", "Unbalanced", "Review"),
          names(book));
      String summary = String.join("\n", lines(book.getSheetAt(0)));
      Map.of("Matched", "Matched", "Unbalanced", "Unbalanced", "Review", "To review")
          .forEach(
              (sheet, line) ->
                  assertThat(
                      summary,
                      containsString(
                          line
                              + "|"
                              + sum(book.getSheet(sheet), "Paid")
                              + "|"
                              + sum(book.getSheet(sheet), "Amount"))));
      assertThat(
          summary,
          stringContainsInOrder(
              "any reference like INV-123",
              "at most 3 days",
              "several|1|2",
              "Open|"
                  + sum(book.getSheet("Open left"), "Paid")
                  + "|"
                  + sum(book.getSheet("Open right"), "Amount"),
              "Total|8,717.23|9,414.15|-696.92"));
      assertEquals("7,599.13", sum(book.getSheet("Matched"), "Credit"));
      assertEquals("-44.00", sum(book.getSheet("Unbalanced"), "left over"));
      for (String name : names(book).subList(1, 6)) {
        assertEquals(
            1, book.getSheet(name).getPaneInformation().getHorizontalSplitPosition(), name);
        assertNotNull(book.getSheet(name).getCTWorksheet().getAutoFilter(), name);
      }
      assertFalse((summary + shell.read("r.html")).matches("(?is).*(shuffle|strateg).*"));
      assertThat(summary, not(containsString("--")));
    }
    assertThat(
        shell.read("r.html"),
        allOf(
            stringContainsInOrder(
                "verdict doubtful", "Rows are open", "Unmatched in bank", "Account fee"),
            not(containsString("Alder Timber"))));
  }

  @Test
  void aSemiJoinListsBothSidesAndTextStaysText() throws IOException {
    shell.join("k,note\n1,=1+1\n9,@x\n", NAMES, "--on k --how semi --report ~/r.xlsx");
    try (XSSFWorkbook book = open()) {
      assertEquals(List.of("k|note|k_right|name", "1|=1+1|1|one"), lines(book.getSheet("Matched")));
      assertEquals(CellType.STRING, book.getSheet("Matched").getRow(1).getCell(1).getCellType());
      assertEquals(List.of("k|name", "2|two"), lines(book.getSheet("Open right")));
    }
  }

  @Test
  void aDiffListsItsChangesAndItsWholeRows() throws IOException {
    shell
        .write("new.csv", "name,k\nuno,1\nthree,3\n")
        .run("diff ~/r.csv ~/new.csv --on k --whole-rows --report ~/r.xlsx");
    try (XSSFWorkbook book = open()) {
      assertEquals(List.of("Summary", "Changed", "Added", "Removed"), names(book));
      assertEquals(List.of("k|column|old|new", "1|name|one|uno"), lines(book.getSheet("Changed")));
      assertEquals(List.of("name|k", "three|3"), lines(book.getSheet("Added")));
      assertEquals(List.of("k|name", "2|two"), lines(book.getSheet("Removed")));
    }
  }

  @Test
  void theVerdictIsOfTheJoinThatReconcilesAndNamesRowsThatWereSetAside() throws IOException {
    shell
        .write("l.csv", "ref,k,paid\nA,1,10\nB,1,99\nC,1,abc\n")
        .write("b.csv", "ref,total\nA,10\nB,20\n")
        .write(
            "job.yaml",
            """
        inputs: {bank: {path: l.csv}, books: {path: b.csv}, names: {path: r.csv}}
        joins: [{with: books, on: ref, settle: paid=total}, {with: names, on: k}]
        """)
        .run("run ~/job.yaml --rejects ~/bad.csv --report ~/r.xlsx");
    try (XSSFWorkbook book = open()) {
      assertEquals(
          List.of(
              "Reconciliation of bank with books",
              "1 row of bank and 1 row of books found no match. The totals of paid differ by 79.",
              "But 1 row could not be read, and took no part in any count or total."),
          lines(book.getSheetAt(0)).subList(0, 3));
      assertEquals("79.00", sum(book.getSheet("Unbalanced"), "left over"));
    }
  }

  @Test
  void totalsThatNobodyAskedForAreLeftOutWhereTheyWouldMixCurrencies() throws IOException {
    assertEquals(
        0,
        shell
            .join(
                "k,v\na,€10\nb,$20\n", "k,v\na,€10\nb,$20\n", "--on k --settle v --report ~/r.xlsx")
            .exit());
    try (XSSFWorkbook book = open()) {
      assertThat(String.join("\n", lines(book.getSheetAt(0))), not(containsString("Totals")));
    }
  }

  @Test
  void aListThatNoSheetHoldsIsAnErrorAndTheOldWorkbookDoesNotPassForNew() throws IOException {
    read("k\n1\n", "--report ~/r.xlsx");
    String rows = "k\n" + "1\n".repeat(1_100);
    Shell.Result result =
        shell.join(rows, rows, "--on k --how semi -o ~/out.csv --report ~/r.xlsx");
    assertEquals(3, result.exit());
    assertSays("would list 1,210,000 matches, but a sheet holds 1,048,575", result);
    assertFalse(Files.exists(shell.path("out.csv")));
    try (XSSFWorkbook book = open()) {
      assertEquals("The run failed, so there is nothing to sign", lines(book.getSheetAt(0)).get(0));
    }
  }

  @Test
  void aWorkbookThatASpreadsheetHasSavedIsNotReplaced() throws IOException {
    read("k\n1\n", "--report ~/r.xlsx");
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    try (XSSFWorkbook book = open()) {
      book.write(saved);
    }
    shell.write("r.xlsx", saved.toByteArray());
    assertSays("exists, and is no earlier report", read("k\n1\n", "--report ~/r.xlsx"));
    assertEquals(
        -1, Arrays.mismatch(saved.toByteArray(), Files.readAllBytes(shell.path("r.xlsx"))));
  }
}
