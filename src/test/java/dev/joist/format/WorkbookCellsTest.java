package dev.joist.format;

import static dev.joist.format.Workbooks.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is read from cells that programs other than a spreadsheet stored. */
class WorkbookCellsTest extends FormatExamples {
  private Shell.Result join(Workbooks book, String options) throws IOException {
    shell.write("l.xlsx", book.bytes());
    return join("l.xlsx", options);
  }

  @ParameterizedTest
  @CsvSource({
    "4111111111111113, 4111111111111113",
    "-123456789012345678901, -123456789012345678901",
    "4.111111111111113E15, 4111111111111113",
    "1.2345678901234568E+17, 123456789012346000",
    "0.34241975801282049, 0.34241975801282",
    "1E-999999999, 0",
    "-0, 0"
  })
  void anIntegerKeepsEveryDigitAndOtherNumbersAreRoundedOnce(String stored, String read)
      throws IOException {
    assertOutput(
        "v\n" + read + "\n",
        join(new Workbooks().sheet("S", rows("k|v", "1|" + stored)), "--select v"));
  }

  private static String alternatives(String choice, String fallback) {
    return "<mc:AlternateContent xmlns:mc='http://schemas.openxmlformats.org/markup-compatibility/2006'><mc:Choice Requires='x'>%s</mc:Choice><mc:Fallback>%s</mc:Fallback></mc:AlternateContent>"
        .formatted(choice, fallback);
  }

  @Test
  void ofAlternativeStylesAndStringsOnlyTheFallbackCounts() throws IOException {
    Workbooks book =
        new Workbooks()
            .sheet(
                "S",
                rows(
                    "k|day|n|s",
                    "1|<c s='1'><v>45322</v></c>|<c s='2'><v>20301</v></c>|<c t='s'><v>0</v></c>"))
            .with(
                "styles",
                "<styleSheet><cellXfs>"
                    + alternatives("<xf/>", "<xf/>")
                    + "<xf numFmtId='14'/><xf/></cellXfs></styleSheet>")
            .with(
                "sharedStrings",
                "<sst><si>"
                    + alternatives("<t>new</t>", "<t>a</t>")
                    + "<r><t>b</t></r></si></sst>");
    assertOutput("k,day,n,s,name\n1,2024-01-31,20301,ab,one\n", join(book, ""));
  }

  @Test
  void aWorkbookOfNoBytesIsBadData() throws IOException {
    shell
        .write("books/a.xlsx", new Workbooks().sheet("S", rows("k", "1")).bytes())
        .write("books/b.xlsx", "");
    assertFails(3, "b.xlsx: ", join("books", ""));
  }

  @Test
  void timesOfDayAreTextInParquet() throws Exception {
    Workbooks book =
        new Workbooks()
            .sheet("S", rows("k|start", "1|<c s='1'><v>0.375</v></c>"))
            .with("styles", "<styleSheet><cellXfs><xf/><xf numFmtId='20'/></cellXfs></styleSheet>");
    assertOutput("", join(book, "--select start -o ~/out.parquet"));
    assertEquals(List.of("VARCHAR"), duck.types("FROM '~/out.parquet'"));
    assertEquals(List.of("09:00:00"), duck.rows("FROM '~/out.parquet'"));
  }

  @Test
  void formulasThatAllHoldZeroInAFileThatAsksToBeCalculatedHaveNoValue() throws IOException {
    String sheet = rows("k|v", "1|<c><f t='array' ref='B2:B3'>A2:A3</f><v>0</v></c>", "2|0", "3|0");
    String asks = "<calcPr fullCalcOnLoad='1'/>";
    Workbooks uncalculated = new Workbooks().sheet("S", sheet).settings(asks);
    assertFails(3, "cell B2: a formula with no stored value", join(uncalculated, ""));
    assertOutput("k,v\n3,0\n", join(uncalculated, "--select k,v --rejects ~/bad.csv"));

    String all = "k,v\n1,0\n2,0\n3,0\n";
    assertOutput(all, join(new Workbooks().sheet("S", sheet), "--select k,v"));
    Workbooks calculated =
        new Workbooks()
            .sheet("S", sheet)
            .sheet("T", rows("<c><f>1+1</f><v>2</v></c>"))
            .settings(asks);
    assertOutput(all, join(calculated, "--select k,v --left-sheet S"));
  }

  @Test
  void stringsThatAreKeptInAFileAreFoundInAnyOrder() throws IOException {
    String strings =
        "<sst><si><t>é</t></si>"
            + "<si><t>filler</t></si>".repeat(300_000)
            + "<si><t>last</t></si></sst>";
    String sheet = rows("k|v", "1|<c t='s'><v>300001</v></c>", "2|<c t='s'><v>0</v></c>");
    assertOutput(
        "v\nlast\né\n",
        join(new Workbooks().sheet("S", sheet).with("sharedStrings", strings), "--select v"));
  }

  @Test
  void aNumberAmongTextsWithADecimalCommaIsSpelledLikeThem() throws IOException {
    Shell.Result result =
        join(
            new Workbooks().sheet("S", rows("k|fee|rate", "1|1.234|0.5", "2|10,5|0.25")),
            "--left-decimal-comma --sum fee --select fee,rate");
    assertOutput("fee,rate\n\"1,234\",0.5\n\"10,5\",0.25\n", result);
    assertSays("11.734", result);
  }
}
