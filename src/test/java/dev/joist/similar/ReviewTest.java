package dev.joist.similar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ReviewTest {
  private static final String HEADER =
      "left_payee,best_name,score,next_name,next_score,reason,decision\n";

  private Shell shell;

  @BeforeEach
  void open(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  private Shell.Result like(String options) throws IOException {
    return shell.join(
        LikeTest.PAYEES, LikeTest.VENDORS, "--like payee=name --how inner --select id " + options);
  }

  private Shell.Result decide(String rows, String options) throws IOException {
    shell.write(
        "d.csv", "left_payee,best_name,next_name,decision\n" + rows.replace(';', '\n') + "\n");
    return like("--decisions ~/d.csv " + options);
  }

  @Test
  void eachValueIsAskedOnceAndStaysText() throws IOException {
    shell.join(
        "payee\n=Depot 13 Storage\nTwin Oaks\nTWIN OAKS\n",
        LikeTest.VENDORS,
        "--like payee=name --fill ? --review ~/v.csv");
    assertEquals(
        HEADER
            + "Twin Oaks,Twin Oaks,0.500,Twin Oaks,0.500,it stands more than once on the right,\n'=Depot 13 Storage,Depot 12 Storage,0.490,,,the numbers differ,\n",
        shell.read("v.csv"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      depot 13 storage,Depot 12 Storage,, YES | 1,2,3
      Twin Oaks,Twin Oaks,Twin Oaks,yes | 1,2,4
      Twin Oaks,Twin Oaks,Twin Oaks,next | 1,2,5
      Glacier Insurance,Fjord Paper,Umber Ceramics,next | 1,2,6
      Kestrel Logistcs,Kestrel Logistics,,no;FJORD paper,,,none;Someone else,Twin Oaks,,yes | ''
      """)
  void aDecisionIsApplied(String rows, String ids) throws IOException {
    Shell.Result result = decide(rows, "");
    assertEquals(
        ids, result.lines().stream().skip(1).collect(Collectors.joining(",")), result.err());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      A,Twin Oaks,,yes;a,Twin Oaks,,no | contradict
      A,Twin Oaks,,yes;A,Twin Oaks,Fjord Paper,next | contradict
      A,Twin Oaks,,yes;A,,,none | contradict
      A,Twin Oaks,,maybe | "maybe"
      A,Twin Oaks,,next | next_name
      Twin Oaks,Fjord Paper,,yes;Glacier Insurance,Fjord Paper,,yes | --pair uses each row once
      """)
  void aWrongDecisionIsRefused(String rows, String message) throws IOException {
    Shell.Result result = decide(rows, "--pair");
    assertEquals(2, result.exit(), result.err());
    assertTrue(result.err().contains(message), result.err());
  }

  @Test
  void aPartnerThatIsNotThereIsPointedOut() throws IOException {
    Shell.Result result = decide("Kestrel Logistcs,Kestrel Haulage,,yes", "");
    assertEquals(List.of("id", "1"), result.lines());
    assertTrue(result.err().contains("name a partner that right does not have"), result.err());
  }

  @Test
  void aDecisionHoldsWithinItsKey() throws IOException {
    String left = "n,city\nFjord Paper,Oslo\nFjord Paper,York\n";
    String right = "n,city\nFjord Paper,Oslo\nFjord Paper Mills,York\n";
    shell.join(left, right, "--like n --on city --review ~/v.csv");
    shell.write("v.csv", shell.read("v.csv").replace(",\n", ",none\n"));
    Shell.Result result =
        shell.join(left, right, "--like n --on city --decisions ~/v.csv --how inner --select city");
    assertEquals(List.of("city", "Oslo"), result.lines());
    assertTrue(result.err().contains("1 ruled out"), result.err());
  }

  @Test
  void aFileReadsBackAsASpreadsheetSavesIt() throws IOException {
    shell.write(
        "d.csv",
        "\uFEFFLEFT_N;left_zip;Best_n;best_zip;score;Decision\r\n'=Acme 1;150;Acme 2;150;0,49;yes\r\n");
    assertEquals(
        List.of("id", "7"),
        shell
            .join(
                "n,zip\n=Acme 1,0150\n",
                "n,zip,id\nAcme 2,0150,7\n",
                "--like n,zip --decisions ~/d.csv --how inner --select id")
            .lines());
  }

  @Test
  void aWorkbookOffersTheChoicesAndIsKeptOnceItHoldsOne() throws IOException {
    like("--review ~/v.xlsx");
    assertEquals(0, like("--review ~/v.xlsx").exit());
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    try (XSSFWorkbook book =
        new XSSFWorkbook(new ByteArrayInputStream(Files.readAllBytes(shell.path("v.xlsx"))))) {
      XSSFSheet sheet = book.getSheetAt(0);
      assertEquals(
          "G2:G3",
          sheet.getDataValidations().get(0).getRegions().getCellRangeAddress(0).formatAsString());
      assertArrayEquals(
          new String[] {"yes", "next", "no", "none"},
          sheet.getDataValidations().get(0).getValidationConstraint().getExplicitListValues());
      sheet.getRow(2).createCell(6).setCellValue("yes");
      book.createSheet("Notes").createRow(0).createCell(0).setCellValue("checked");
      book.write(saved);
    }
    shell.write("v.xlsx", saved.toByteArray());
    assertEquals(List.of("id", "1", "2", "3"), like("--decisions ~/v.xlsx").lines());
    for (String output : List.of("--review", "-o", "--left-unmatched", "--report")) {
      Shell.Result result = like("--overwrite " + output + " ~/v.xlsx");
      assertTrue(result.exit() == 2 && result.err().contains("holds decisions"), result.err());
      assertArrayEquals(saved.toByteArray(), Files.readAllBytes(shell.path("v.xlsx")), output);
    }
  }

  @Test
  void aFileThatCannotBeReadOrIsAnothersIsNotReplaced() throws IOException {
    shell.write(
        "v.csv", (HEADER + "Müller,Müler,0.5,,,,yes\n").getBytes(StandardCharsets.ISO_8859_1));
    assertEquals(2, like("--overwrite --review ~/v.csv").exit());
    assertTrue(like("--decisions ~/v.csv").err().contains("UTF-8"));
    shell.write("v.csv", "some,thing\n1,2\n");
    assertEquals(2, like("--review ~/v.csv").exit());
    assertEquals("some,thing\n1,2\n", shell.read("v.csv"));
  }

  @Test
  void aCompressedFileKeepsItsDecisionsToo() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write((HEADER + "A,B,0.5,,,,yes\n").getBytes(UTF_8));
    }
    shell.write("v.csv.gz", packed.toByteArray());
    assertTrue(like("--overwrite -o ~/v.csv.gz").err().contains("holds decisions"));
  }

  @Test
  void aResultThatOnlyMentionsDecisionsIsReplaced() throws IOException {
    shell.write("out.csv", "left_decision,best_of\n1,2\n");
    assertEquals(0, like("--overwrite -o ~/out.csv").exit());
    assertEquals("id\n1\n2\n", shell.read("out.csv"));
  }

  @Test
  void aSignedWorkbookListsTheDoubtfulPairs() throws IOException {
    like("--report ~/r.xlsx");
    try (XSSFWorkbook book = new XSSFWorkbook(Files.newInputStream(shell.path("r.xlsx")))) {
      assertEquals(
          "Depot 12 Storage", book.getSheet("Review").getRow(2).getCell(1).getStringCellValue());
      assertEquals(0.999, book.getSheet("Matched").getRow(2).getCell(7).getNumericCellValue());
      assertEquals(4, book.getSheet("Open left").getLastRowNum());
    }
  }
}
