package dev.joist.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import dev.joist.format.Poi.Formatted;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest extends FormatExamples {
  private static final String HEADER =
      "<row><c t='inlineStr'><is><t>k</t></is></c><c t='str'><v>v</v></c></row>";

  private static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  private void sheet(Consumer<Sheet> change, List<?>... rows) throws IOException {
    Poi.write(
        shell.path("l.xlsx"), book -> change.accept(Poi.addSheet(book, "Data", List.of(rows))));
  }

  /** Returns a workbook whose sheet, which is its last part, is this XML. */
  private byte[] withSheet(String xml) throws IOException {
    sheet(unchanged -> {});
    Map<String, byte[]> parts = new LinkedHashMap<>();
    try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(shell.path("l.xlsx")))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        parts.put(entry.getName(), zip.readAllBytes());
      }
    }
    parts.remove("xl/worksheets/sheet1.xml");
    parts.put("xl/worksheets/sheet1.xml", xml.getBytes(UTF_8));
    return zip(parts);
  }

  private Shell.Result joinCell(String cell) throws IOException {
    shell.write(
        "l.xlsx",
        withSheet(
            "<worksheet><sheetData>"
                + HEADER
                + "<row><c><v>1</v></c>"
                + cell
                + "</row></sheetData></worksheet>"));
    return join("l.xlsx", "--select v");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      0.30000000000000004 | General | 0.3
      1.23456789012345e20 | 0.00E+00 | 123456789012345000000
      1e-7 | General | 0.0000001
      2.345 | 0.00 | 2.345
      0.125 | 0% | 0.125
      -1234.5 | #,##0.00 "days";[Red]-#,##0.00 | -1234.5
      5 | [$SEK-41D] #,##0 | 5
      501 | 00000 | 00501
      5.5 | 00000 | 5.5
      45322 | [$-409]d\\-mmm\\-yy;@ | 2024-01-31
      45322.5 | yyyy-mm-dd | 2024-01-31T12:00:00
      45322 | m/d/yy h:mm | 2024-01-31T00:00:00
      45322.395833333336 | hh:mm | 2024-01-31T09:30:00
      0.395833333333 | h:mm AM/PM | 09:30:00
      1.0625 | [h]:mm:ss | 25:30:00
      59 | m/d/yy | 1900-02-28
      61 | m/d/yy | 1900-03-01
      """)
  void aNumberIsReadByWhatItsFormatMeans(double number, String code, String text)
      throws IOException {
    sheet(unchanged -> {}, row("k", "v"), row(1, new Formatted(number, code)));

    assertOutput("v\n" + text + "\n", join("l.xlsx", "--select v"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      <c t='inlineStr'><is> <r><rPr><b/></rPr><t>a</t></r> <r><t> b</t></r><rPh><t>guide</t></rPh></is></c> | a b
      <c t='inlineStr'><is><t>_x0041__x005F_x0041_&amp;<![CDATA[<]]></t></is></c> | A_x0041_&<
      <c t='str'><f>A1</f><v>stored</v></c> | stored
      <c t='e'><f>NA()</f><v>#N/A</v></c> | #N/A
      <c t='b'><v>1</v></c> | true
      <c t='d'><v>2024-01-31T00:00:00</v></c> | 2024-01-31
      <c t='str'><f>""</f><v></v></c> | ""
      """)
  void cellsAreReadAsOtherWritersStoreThem(String cell, String text) throws IOException {
    assertOutput("v\n" + text + "\n", joinCell(cell));
  }

  @Test
  void titlesMarginsBlankRowsAndMergedCellsNeedNoOption() throws IOException {
    sheet(
        sheet -> {
          sheet.addMergedRegion(CellRangeAddress.valueOf("B1:C1"));
          sheet.addMergedRegion(CellRangeAddress.valueOf("B4:B5"));
          sheet.getRow(4).setZeroHeight(true);
        },
        row(null, "Stock"),
        row(),
        row(null, " K ", "a"),
        row(null, 1, "p"),
        row(null, null, "q"),
        row(null, ""),
        row(null, 2));

    Shell.Result result = join("l.xlsx", "");

    assertOutput("K,a,name\n1,p,one\n1,q,one\n2,,two\n", result);
    assertSays("1 title row", result);
  }

  @Test
  void theHeadersOptionsWorkAsInText() throws IOException {
    sheet(unchanged -> {}, row("Group", "Wide"), row("k", "a"), row(1, "p"));

    assertFails(2, "use --skip 1", join("l.xlsx", ""));
    assertOutput("k,a,name\n1,p,one\n", join("l.xlsx", "--left-skip 1"));
    assertOutput("k,x,name\n1,p,one\n", join("l.xlsx", "--left-skip 2 --left-columns k,x"));
    assertOutput(
        "1,2,name\n1,p,one\n", join("l.xlsx", "r.csv", "--on 1=k --left-skip 2 --left-no-header"));
    assertFails(2, "has no column \"id\"", join("l.xlsx", "r.csv", "--on id=k"));
  }

  @Test
  void aFormulaWithNoValueAndAStrayCellAreBadRows() throws IOException {
    sheet(
        unchanged -> {},
        row("k", "a"),
        row(1, new Poi.Formula("A2*2")),
        row(2, 5),
        row(3, 6, null, "note"));

    assertFails(
        3, "l.xlsx, sheet \"Data\", cell B2: a formula with no stored value", join("l.xlsx", ""));
    assertOutput("k,a,name\n2,5,two\n", join("l.xlsx", "--rejects ~/bad.csv"));
    assertThat(
        shell.read("bad.csv"),
        containsString(
            ",4,a value to the right of the last named column,A4: 3; B4: 6; D4: note\n"));
  }

  @Test
  void onlyVisibleSheetsWithCellsNeedChoosingAmong() throws IOException {
    Poi.write(
        shell.path("l.xlsx"),
        book -> {
          Poi.addSheet(book, "Empty", List.of(row()));
          Poi.addSheet(book, "Data", List.of(row("k"), row(1)));
          Poi.addSheet(book, "Old", List.of(row("k"), row(2)));
          book.setSheetHidden(2, true);
        });

    assertOutput("k,name\n1,one\n", join("l.xlsx", ""));
    assertOutput("k,name\n2,two\n", join("l.xlsx", "--sheet old"));
    assertFails(2, "its sheets are \"Empty\", \"Data\", \"Old\"", join("l.xlsx", "--sheet New"));
  }

  @Test
  void hostileXmlIsRefused() throws IOException {
    shell
        .write("secret", "7")
        .write(
            "l.xlsx",
            withSheet(
                "<!DOCTYPE w [<!ENTITY e SYSTEM '"
                    + shell.path("secret").toUri()
                    + "'>]><worksheet><sheetData>"
                    + HEADER
                    + "<row><c><v>&e;</v></c></row></sheetData></worksheet>"));
    assertFails(3, "declares a document type", join("l.xlsx", ""));

    assertFails(3, "deeper than the limit of 100 levels", joinCell("<x>".repeat(1_000)));
    assertFails(
        3, "longer than the limit of 4 MiB", joinCell("<c t='" + "x".repeat(5 << 20) + "'/>"));
    assertFails(
        3,
        "at or after cell B2: the sheet is cut off or damaged",
        joinCell("<c t='s'><v>99</v></c>"));

    shell.write("l.xlsx", claiming(1 << 30, withSheet("<worksheet/>")));
    assertFails(3, "would unpack to 1 GiB, past the limit of 256 MiB", join("l.xlsx", ""));
  }

  @Test
  void aColumnOfMixedTextIsWrittenAsItIs() throws IOException {
    List<String> texts =
        List.of(
            "007",
            "1.50",
            "1e3",
            "-0",
            "+1",
            "1234567890123456",
            " a ",
            "=1+1",
            "\u0001\u001B",
            "a\r\nb",
            "_x0041_",
            "_x0041\u0001",
            "<&>",
            "\uFFFF",
            "2024-01-31",
            "true");
    String csv =
        Stream.concat(texts.stream(), Stream.of("0", "-12.5", "123456789012345"))
            .map(text -> "1," + (text.contains("\n") ? '"' + text + '"' : text) + "\n")
            .collect(Collectors.joining("", "k,=v\n", ""));
    shell.write("l.csv", csv);

    assertOutput("", join("l.csv", "--how semi -o ~/out.xlsx"));

    assertEquals(
        Stream.of(List.of("=v"), texts, List.of("0", "-12.5", "123456789012345"))
            .flatMap(List::stream)
            .toList(),
        Poi.read(shell.path("out.xlsx")).stream().map(row -> row.get(1)).toList());
    assertOutput(csv, join("out.xlsx", "--how semi"));
  }

  @Test
  void typedValuesBecomeCellsOfTheirKindUnderABoldFrozenHeader() throws Exception {
    parquet(
        "l.parquet",
        "SELECT 9 AS k, 2.50 AS price, DATE '2024-01-31' AS day, true AS ok, 9007199254740993 AS id, DATE '1850-01-01' AS old, repeat('x', 500) AS note, 0.1::DOUBLE + 0.2 AS sum");

    assertOutput("", join("l.parquet", "-o ~/out.xlsx"));

    assertEquals(
        row(
            9.0,
            2.5,
            LocalDateTime.of(2024, 1, 31, 0, 0),
            true,
            "9007199254740993",
            "1850-01-01",
            "x".repeat(500),
            0.30000000000000004,
            null),
        Poi.read(shell.path("out.xlsx")).get(1));
    try (XSSFWorkbook book = Poi.open(shell.path("out.xlsx"))) {
      XSSFSheet sheet = book.getSheetAt(0);
      assertTrue(sheet.getRow(0).getCell(0).getCellStyle().getFont().getBold());
      assertEquals(1, sheet.getPaneInformation().getHorizontalSplitPosition());
      assertEquals("0.00", sheet.getRow(1).getCell(1).getCellStyle().getDataFormatString());
      assertEquals(
          List.of(8, 12, 18, 62),
          Stream.of(0, 2, 4, 6).map(column -> sheet.getColumnWidth(column) / 256).toList());
    }
  }

  @Test
  void whatASheetCannotHoldIsBadDataAndNothingIsWritten() throws IOException {
    shell
        .write("long.csv", "k,a\n1,x\n1," + "x".repeat(32_768) + "\n")
        .write("many.csv", "k\n" + "1\n".repeat(2_000));

    assertFails(3, "cell B3", join("long.csv", "--output-format xlsx"));
    assertFails(3, "1,048,576 rows", join("many.csv", "many.csv", "--on k -o ~/out.xlsx"));
    assertEquals(List.of("long.csv", "many.csv", "r.csv"), shell.files());
  }
}
