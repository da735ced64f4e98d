package dev.joist.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The types that the columns of a written workbook get. */
class WrittenWorkbookTest extends FormatExamples {
  /** Returns a column's cells as a spreadsheet shows them, with an apostrophe before each text. */
  private String shown(String file, int column) throws IOException {
    List<String> cells = new ArrayList<>();
    try (XSSFWorkbook book = Poi.open(shell.path(file))) {
      for (Row row : book.getSheetAt(0)) {
        Cell cell = row.getCell(column);
        cells.add(
            cell == null
                ? "none"
                : (cell.getCellType() == CellType.STRING ? "'" : "")
                    + new DataFormatter(Locale.US).formatCellValue(cell));
      }
    }
    return String.join("; ", cells.subList(1, cells.size()));
  }

  private String writeColumn(String file, String values) throws IOException {
    String csv =
        Stream.of(values.split("; ", -1))
            .map(value -> "1," + (value.contains(",") ? '"' + value + '"' : value) + "\n")
            .collect(Collectors.joining("", "k,v\n", ""));
    shell.write(file, csv);
    return csv;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          12.50; 3; ; -0.125; 12.50            | 12.50; 3; none; -0.125; 12.50
          123456789012345; 0.000000000001      | 123456789012345; 0.000000000001
          1.1; 2.5; 1.10                       | '1.1; '2.5; '1.10
          0.00; -0.00                          | '0.00; '-0.00
          7; 007                               | '7; '007
          1; 1234567890123456                  | '1; '1234567890123456
          1; ; n/a                             | '1; none; 'n/a
          2024-01-31; 2024-02-01T09:30:00      | 2024-01-31; 2024-02-01 09:30:00
          2024-01-31 09:30; 2024-01-31 09:30:05 | 2024-01-31 09:30; 2024-01-31 09:30:05
          2024-01-31; 2024-02-31               | '2024-01-31; '2024-02-31
          2024-01-31; 1850-01-01               | '2024-01-31; '1850-01-01
          2024-01-31; 5                        | '2024-01-31; '5
          """)
  void aColumnOfTextHasOneType(String values, String cells) throws IOException {
    String csv = writeColumn("l.csv", values);
    assertOutput("", join("l.csv", "-o ~/out.xlsx"));
    assertOutput(csv, join("out.xlsx", "--select k,v"));
    assertEquals(cells, shown("out.xlsx", 1).replace("\"", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          $1,250.50; ($49.00); 1.1; 1.10 | --sum v                      | $1,250.50; -$49.00; 1.1; 1.10
          1.250; 49,00- PLN; NA          | --sum v --decimal-comma --null-value NA | 1,250; -49.00 PLN; none
          1.50; 0.1234567890123456789    | --sum v                      | '1.50; '0.1234567890123456789
          1,000; 007                     | --near v:1                   | 1,000; 7
          03/02/2024; 2024-05-06         | --near v:1d --date-format dd/MM/yyyy | 2024-02-03; 2024-05-06
          20240203                       | --near v:0 --date-format yyyyMMdd    | 2024-02-03
          """)
  void aMeasuredColumnIsTypedHoweverItIsSpelled(String values, String options, String cells)
      throws IOException {
    writeColumn("l.csv", values);
    assertOutput(
        "",
        join("l.csv", "l.csv", "--on k --how semi -o ~/out.xlsx --select v=renamed " + options));
    assertEquals(cells, shown("out.xlsx", 0));
  }

  @Test
  void eachValueOfADiffIsReadAsItsOwnInputSpellsIt() throws IOException {
    writeColumn("old.csv", "1.250");
    writeColumn("new.csv", "$1.250");
    String diff = "diff ~/old.csv ~/new.csv --on k --sum v --left-decimal-comma --runner local ";
    shell.run(diff + "--whole-rows -o ~/rows.xlsx");
    assertEquals("1,250; $1.250", shown("rows.xlsx", 2));
    shell.run(diff + "-o ~/values.xlsx");
    assertEquals("1,250", shown("values.xlsx", 3));
    assertEquals("$1.250", shown("values.xlsx", 4));
  }

  @Test
  void aColumnThatALaterJoinAddsUpIsTypedInEveryOutput() throws IOException {
    shell
        .write("fees.csv", "k;betrag\n1;1.250,50\n3;7,5\n")
        .write(
            "job.yaml",
            """
            inputs:
              names: {path: r.csv}
              fees: {path: fees.csv, decimal-comma: true, keep: [betrag=fee]}
              again: {path: r.csv}
            joins:
              - {with: fees, on: k, right-unmatched: open.xlsx}
              - {with: again, on: k, sum: [fee]}
            output: {path: out.xlsx, fill: unpaid}
            """);
    assertOutput("", shell.run("run ~/job.yaml --runner local"));
    assertEquals("1,250.50; 'unpaid", shown("out.xlsx", 2));
    assertEquals("7.5", shown("open.xlsx", 1));
  }

  @Test
  void aWorkbookDoesNotDifferFromTheParquetThatItWasWrittenFrom() throws Exception {
    parquet(
        "l.parquet",
        "SELECT 1 AS k, 1 / 3 AS third, 1e-20::DOUBLE / 3 AS tiny, 1e30::DOUBLE / 3 AS huge, 0.1::FLOAT AS single, 2.50 AS price, TIMESTAMP '2024-01-31 09:30:00.5' AS ts");
    assertOutput("", join("l.parquet", "--how semi -o ~/out.xlsx"));
    assertOutput(
        "change,k,column,old,new\n",
        shell.run("diff ~/l.parquet ~/out.xlsx --on k --runner local"));
  }

  @Test
  @Tag("slow")
  void aSheetThatExcelWouldCallDamagedForItsSizeIsRefused() throws IOException {
    String names =
        IntStream.range(0, 1_000).mapToObj(column -> ",c" + column).collect(Collectors.joining());
    shell
        .write("l.csv", "k" + names + "\n1" + ",x".repeat(1_000) + "\n")
        .write("many.csv", "k\n" + "1\n".repeat(60_000));
    assertFails(
        3, "Excel would call it damaged", join("l.csv", "many.csv", "--on k -o ~/out.xlsx"));
    assertFalse(Files.exists(shell.path("out.xlsx")));
  }

  @Test
  void aPointThatMayGroupThousandsIsNoDecimalPoint() throws IOException {
    shell.write("l.csv", "k;stock;rate;code\n1;1.250;0.50;1.1\n2;980;2.5;1.10\n");
    assertOutput("", join("l.csv", "--left-decimal-comma -o ~/out.xlsx"));
    assertEquals("'1.250; '980", shown("out.xlsx", 1));
    assertEquals("0.50; 2.5", shown("out.xlsx", 2));
    assertEquals("'1.1; '1.10", shown("out.xlsx", 3));
  }
}
