package dev.joist.format;

import static dev.joist.format.FormatExamples.assertFails;
import static dev.joist.format.Workbooks.rows;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Headers of several rows. Each example is written as text with commas, and read as a sheet too.
 */
class HeaderRowsTest extends FormatExamples {
  private static final String HEADER = "k,2025,,2026,~,Units,Value,Units,Value~";
  private static final String NAMED = "k,2025 Units,2025 Value,2026 Units,2026 Value\n";
  private static final String TWO = "--left-header-rows 2 --how semi ";

  private List<Shell.Result> readBoth(String text, String options) throws IOException {
    shell.write("l.csv", text.replace('~', '\n'));
    sheet(rows(text.replace(',', '|').split("~")));
    return List.of(join("l.csv", options), join("l.xlsx", options));
  }

  private void sheet(String xml, String... tables) throws IOException {
    shell.write("l.xlsx", new Workbooks().sheet("S", xml, tables).bytes());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    2 | k,2025,,2026~,U,V,U              | k,2025 U,2025 V,2026 U
    2 | ,2025,,2026~k,U,V,U              | k,2025 U,2025 V,2026 U
    2 | Sales~k,2025,,2026~,U,V,U        | k,2025 U,2025 V,2026 U
    2 | Sales,,,~,,,~,2025,,2026~k,U,V,U | k,2025 U,2025 V,2026 U
    2 | k,2025,,Note~,U,V,               | k,2025 U,2025 V,Note
    2 | k,2025,,~,U,,V                   | k,2025 U,,2025 V
    3 | ,2025,2025,2026~,U,V,U~k,,,      | k,2025 U,2025 V,2026 U
    3 | k,2025,,2026~,H1,,~,U,V,U        | k,2025 H1 U,2025 H1 V,2026 U
    3 | k,2025,,2026~,U,V,U~,,,          | k,2025 U,2025 V,2026 U
    """)
  void aNameIsTheTextsOfItsColumn(int rows, String header, String names) throws IOException {
    for (Shell.Result result :
        readBoth(header + "~1,3,4,5~", "--how semi --left-header-rows " + rows)) {
      assertOutput(names + "\n1,3,4,5\n", result);
    }
  }

  @Test
  void theKeyMayHaveSeveralTexts() throws IOException {
    shell.write("l.csv", "Report\nCustomer;\nid;town\n1;Lyon\n");
    Shell.Result result = join("l.csv", "r.csv", TWO + "--on", "customer id=k");
    assertOutput("Customer id,Customer town\n1,Lyon\n", result);
    assertSays("1 title row", result);
    assertFails(2, "the texts of all those rows", join("l.csv", "r.csv", TWO + "--on id=k"));
  }

  @Test
  void aFirstRowThatCouldBeATitleNeedsSkip() throws IOException {
    String text = ",,Sales~" + HEADER + "1,3,30,4,40~";
    for (Shell.Result result : readBoth(text, TWO)) {
      assertFails(2, "whether its header begins", result);
    }
    for (Shell.Result result : readBoth(text, TWO + "--left-skip 1")) {
      assertOutput(NAMED + "1,3,30,4,40\n", result);
    }
    for (Shell.Result result : readBoth(",2025,~k,U,V~,1,2~2,3,4~", TWO + "--left-skip 0")) {
      assertOutput("k,2025 U,2025 V\n2,3,4\n", result);
    }
  }

  @Test
  void tooFewOrTooManyRowsAreRefused() throws IOException {
    for (Shell.Result result : readBoth(",2025,2025~,U,V~k,,~1,3,4~", TWO)) {
      assertFails(2, "raise --header-rows", result);
    }
    for (Shell.Result result : readBoth("k,a~", TWO)) {
      assertFails(3, "ends before its header of 2 rows does", result);
    }
  }

  @Test
  void wrongRequestsAreRefused() throws IOException {
    shell.write("l.csv", "k 2025\n  U V W\n1 2 3 4\n");
    assertFails(2, "with a header, but", join("l.csv", "--left-header-rows 2 --no-header"));
    assertFails(2, "--records chooses in JSON", join("l.csv", "--records data"));
    assertFails(2, "--sheet-column is for a workbook", join("l.csv", "--sheet-column s"));
    assertFails(2, "from 1 to 20", join("l.csv", "--header-rows 0"));
    assertFails(2, "from 1 to 20", join("l.csv", "--header-rows 21"));
    assertFails(2, "contradict", join("l.csv", "--header-rows 2 --no-header"));
    assertFails(2, "contradict", join("l.csv", TWO + "--left-columns k,a"));
    assertFails(2, "whitespace does not show", join("l.csv", "r.csv", TWO + "--on", "k U=k"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 9, 23, 100_000})
  void aRepeatedHeaderIsSkippedOnlyIfItIsWhole(int splitSize) throws IOException {
    String options = TWO + "--keep-order --split-size " + splitSize;
    String first = HEADER + "1,3,30,4,40~";
    for (Shell.Result result :
        readBoth(first + HEADER.replace("~", "~~") + "2,5,50,6,60~", options)) {
      assertOutput(NAMED + "1,3,30,4,40\n2,5,50,6,60\n", result);
    }
    for (String other : List.of(HEADER.replace("2026", "2027"), HEADER.replace("Value", "Price"))) {
      for (Shell.Result result :
          readBoth(first + other + "2,5,50,6,60~", options + " -o ~/out.csv")) {
        assertFails(3, "5: the header is repeated only in part", result);
      }
    }
  }

  @Test
  void eachFileHasItsOwnHeaderAndItsOwnSkippedLines() throws IOException {
    shell
        .write("l/a.csv", "k,2025,\n# note\n\n,U,V\n,kg,EUR\n1,3,30\n")
        .write("l/b.csv", "2025,,k\nV,U,\nEUR,kg,\n50,5,2\n");
    Shell.Result result = join("l", TWO + "--left-comment # --left-skip-after-header 1");
    assertOutput("k,2025 U,2025 V\n1,3,30\n2,5,50\n", result);
    assertSays("--skip-after-header left out 2 lines, the first at l/a.csv, line 5", result);
  }

  @Test
  void aMergedCellCountsOnceWhateverItCovers() throws IOException {
    String[] header = {"k|2025|old|Note", "k|U|V|"};
    sheet(
        rows(header[0], header[1], "1|3|30|x", header[0], header[1], "2|5|50|y")
            + Stream.of("A1:A2", "B1:C1", "D1:D2", "A4:A5", "B4:C4", "D4:D5")
                .map("<mergeCell ref='%s'/>"::formatted)
                .collect(Collectors.joining()));
    assertOutput("k,2025 U,2025 V,Note\n1,3,30,x\n2,5,50,y\n", join("l.xlsx", TWO));
  }

  @Test
  void aBlankRowThatIsNotStoredIsOneOfTheHeaders() throws IOException {
    sheet(rows("k|2025", "|U|V", "1|3|30").replace("<row><c><v>1<", "<row r='4'><c><v>1<"));
    assertOutput("k,2025 U,2025 V\n1,3,30\n", join("l.xlsx", "--how semi --left-header-rows 3"));
  }

  @ParameterizedTest
  @CsvSource({"B3:D4,''", "B2:D4,''", "B3:D4,--left-table T", "B3:D4,--left-range B2:D4"})
  void theUpperRowsMayStandAboveADeclaredTable(String cells, String options) throws IOException {
    sheet(rows("|Sales", "||2025", "|k|U|V", "|1|3|30"), "<table name='T' ref='" + cells + "'/>");
    assertOutput("k,2025 U,2025 V\n1,3,30\n", join("l.xlsx", TWO + options));
  }
}
