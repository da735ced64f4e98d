package dev.joist.format;

import static dev.joist.format.FormatExamples.assertFails;
import static dev.joist.format.Workbooks.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;

import dev.joist.cli.Shell;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Which cells of a sheet are an input's rows. */
class SheetAreaTest extends FormatExamples {
  private static final String BOTH = "k,a,b,name\n1,5,p,one\n2,6,q,two\n";

  private static String table(String name, String cells, String more) {
    return "<table displayName='%s' ref='%s' %s/>".formatted(name, cells, more);
  }

  private void sheet(String xml, String... tables) throws IOException {
    shell.write("l.xlsx", new Workbooks().sheet("S", xml, tables).bytes());
  }

  private Shell.Result join(String options) {
    return join("l.xlsx", options);
  }

  @Test
  void theOnlyTableIsReadWithoutItsTotalsOrTheCellsAroundIt() throws IOException {
    sheet(
        rows("as|wide|as|the|table", "|k|a|b", "|1|5|p||check", "|2|6|q", "|Total|11", "|thanks"),
        table("Sales", "B2:D5", "totalsRowCount='1'"));
    Shell.Result result = join("--report ~/r.json");
    assertOutput(BOTH, result);
    assertSays("7 cells outside the declared table skipped", result);
    assertSays("B5: Total; C5: 11", result);
    assertThat(shell.read("r.json").replace(" ", ""), containsString("\"skipped\":8"));
  }

  @Test
  void optionsCountTheSheetsRowsUnlessTheTableIsNamed() throws IOException {
    sheet(rows("title", "k|a|b", "1|5|p", "2|6|q", "a|wide|note"), table("Sales", "A2:C4", ""));
    assertOutput(BOTH, join("--left-skip 1 --left-skip-footer 1"));
    assertOutput("k,a,b,name\n1,5,p,one\n", join("--left-table Sales --left-skip-footer 1"));
    assertOutput(BOTH, join("--left-table Sales --left-skip 1 --left-columns k,a,b"));
  }

  @Test
  void aTableThatMayBeOutOfDateNeedsChoosing() throws IOException {
    sheet(rows("k|a|b", "1|5|p", "", "2|6|q"), table("Sales", "A1:C2", ""));
    assertFails(2, "--table \"Sales\", or choose the cells with --range, such as A1:C ", join(""));
    assertOutput(BOTH, join("--left-range A1:C"));
    assertOutput("k,a,b,name\n1,5,p,one\n", join("--left-table sales"));

    sheet(rows("k|a|b", "1|5|p", "2|6|q"), table("Sales", "A1:B3", ""));
    assertFails(2, "column C beside it has a header too", join(""));
    assertSays("such as A1:C3 ", join(""));
  }

  @Test
  void oneOfSeveralTablesIsFoundByItsNameOnAnySheet() throws IOException {
    shell.write(
        "l.xlsx",
        new Workbooks()
            .sheet("Notes", rows("hello"))
            .sheet(
                "S",
                rows("k|in||k|out", "1|5||2|6"),
                table("In", "A1:B2", ""),
                table("Out", "D1:E2", ""))
            .bytes());
    assertFails(
        2, "several tables: \"In\", \"Out\". Choose one with --table", join("--left-sheet S"));
    assertOutput("k,out,name\n2,6,two\n", join("--left-table Out"));
    assertOutput(
        "k,in,name\n1,5,one\n", join("--left-sheet S --left-table Out --left-range a1:$B$2"));
    assertFails(2, "its tables are \"In\", \"Out\"", join("--left-table Other"));
  }

  @Test
  void aTableThatShowsNoHeaderTakesItsDeclaredNamesOrTheRowAbove() throws IOException {
    String table =
        "<table name='T' ref='A2:B2' headerRowCount='0'><tableColumn name='%s'/><tableColumn name='x'/></table>";
    sheet(rows("title", "1|5"), table.formatted("k"));
    assertOutput("k,x,name\n1,5,one\n", join(""));
    sheet(rows("k|a", "1|5"), table.formatted("Column1"));
    assertOutput("k,a,name\n1,5,one\n", join(""));
  }

  @Test
  void aRangeIsReadAsIfItWereTheSheet() throws IOException {
    sheet(rows("x", "x|k|a|b", "x|1|5|p|note", "x|2|6|q", "x|3|7|r"));
    Shell.Result result = join("--left-range B2:D4");
    assertOutput(BOTH, result);
    assertSays("--range left out 9 cells", result);
    assertOutput(
        "1,2,name\n2,6,two\n",
        join("l.xlsx", "r.csv", "--on 1=k --left-range B3:C4 --left-skip 1 --left-no-header"));
    for (String wrong : new String[] {"B2", "D4:B2", "A0:B2", "A1:ZZZ2"}) {
      assertFails(2, "is no range of cells", join("--left-range " + wrong));
    }
  }

  @Test
  void aMergedAmountIsAddedUpOnceAndOtherMergedValuesFillTheirRows() throws IOException {
    sheet(
        rows("k|fee|who", "1|100|ann", "2|7")
            + "<mergeCells><mergeCell ref='B2:B3'/><mergeCell ref='C2:C3'/></mergeCells>");
    assertOutput("fee,who\n100,ann\n100,ann\n", join("--select fee,who"));
    assertOutput("fee,who\n100,ann\n,ann\n", join("--select fee,who --sum Fee"));
    assertOutput(
        "2\n100\n\"\"\n",
        join("l.xlsx", "r.csv", "--on 1=k --left-skip 1 --left-no-header --select 2 --sum 2"));
  }

  @Test
  void hiddenRowsAndColumnsAreReadAndNamed() throws IOException {
    sheet(
        "<cols><col min='3' max='16384' hidden='true'/></cols>"
            + rows("k|a|b", "1|5|p", "2|6|q").replace("<row><c><v>2", "<row hidden='1'><c><v>2"));
    Shell.Result result = join("");
    assertOutput(BOTH, result);
    assertSays("1 hidden row of sheet \"S\" read: 3.", result);
    assertSays("1 hidden column of sheet \"S\" read: \"b\" (C).", result);
  }

  @Test
  void aRepeatedHeaderIsSkippedAndOneInAnotherOrderIsRefused() throws IOException {
    sheet(rows("k|a|b", "1|5|p", "k| a |b", "2|6|q"));
    Shell.Result result = join("");
    assertOutput(BOTH, result);
    assertSays("1 repeated header skipped", result);
    sheet(rows("k|a|b", "1|5|p", "k|b|a", "2|q|6"));
    assertFails(3, "row 3: the header is repeated with its names in other columns", join(""));
    sheet(rows("k", "k"));
    assertOutput("k,name\nk,\n", join(""));
  }

  @Test
  void theSecondRowOfAHeaderIsNoData() throws IOException {
    sheet(rows("k|year|other", "|a|b", "1|5|p", "2|6|q") + "<mergeCell ref='A1:A2'/>");
    assertFails(3, "Use --header-rows 2", join(""));
    assertOutput(BOTH, join("--left-skip 2 --left-columns k,a,b"));
  }

  @Test
  void rejectsAreAdvisedOnlyIfARowWouldBeLeft() throws IOException {
    String formula = "<c><f>A1</f></c>";
    sheet(rows("k|a", "1|5|note", "2|" + formula, "3|7"));
    assertFails(3, "--rejects", join(""));
    sheet(rows("k|a", "1|5|note", "2|" + formula));
    Shell.Result result = join("");
    assertFails(3, "choose the cells with --range", result);
    assertThat(result.err(), not(containsString("--rejects")));
  }

  @Test
  void aMergedAmountIsCountedOnceUnderTheNameThatAChainGivesIt() throws IOException {
    sheet(rows("k|name|x", "1|100|5", "2") + "<mergeCell ref='B2:B3'/><mergeCell ref='C2:C3'/>");
    shell.write(
        "job.yaml",
        """
        inputs:
          names: {path: r.csv}
          fees: {path: l.xlsx, keep: [name, x=tax]}
          again: {path: r.csv}
        joins:
          - {with: fees, on: k}
          - {with: again, on: k, sum: [name_fees, tax]}
        output: {select: [name_fees, tax]}
        """);
    assertOutput("name_fees,tax\n100,5\n,\n", shell.run("run ~/job.yaml --runner local"));
  }
}
