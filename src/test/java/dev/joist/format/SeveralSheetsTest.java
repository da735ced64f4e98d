package dev.joist.format;

import static dev.joist.format.FormatExamples.assertFails;
import static dev.joist.format.Workbooks.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The sheets of one workbook, read as the files of a folder are. */
class SeveralSheetsTest extends FormatExamples {
  @BeforeEach
  void writeWorkbook() throws IOException {
    shell.write(
        "l.xlsx",
        new Workbooks()
            .sheet("Q1", rows("Sales", "k|a", "1|5"))
            .sheet("Q2", rows("a|k", "x|2", "|||note"), "<table name='T' ref='A1:B2'/>")
            .sheet("Q3", rows(""))
            .hiddenSheet("Q4", rows("k|a", "1|8"))
            .sheet("{Q1,Q4}", rows("k|b", "2|9"))
            .sheet("Notes", rows("hello"))
            .bytes());
  }

  private Shell.Result join(String options) {
    return join("l.xlsx", "--how semi " + options);
  }

  @Test
  void aGlobTakesTheVisibleSheetsWithCellsAndNamesTheOthers() throws IOException {
    Shell.Result result =
        join(
            "--left-sheet q? --sheet-column quarter --file-column file --report ~/r.json --left-keep a,quarter --right-keep name");
    assertOutput("k,a,quarter\n1,5,Q1\n2,x,Q2\n", result);
    assertSays("l.xlsx: --sheet passed over \"Q3\" (empty), \"Q4\" (hidden).", result);
    assertSays("1 title row above the header skipped, in l.xlsx, sheet \"Q1\".", result);
    assertEquals(
        1, new ObjectMapper().readTree(shell.read("r.json")).at("/inputs/left/files").asInt());
  }

  @Test
  void namesAreReadInTheirOrderAndOnceEachEvenIfHidden() {
    assertOutput(
        "k,a,file,s\n1,8,l.xlsx,Q4\n1,5,l.xlsx,Q1\n",
        join("--sheet Q4 --sheet Q1 --sheet Q[14] --left-file-column file --sheet-column s"));
  }

  @Test
  void anExactNameWinsOverAGlob() {
    assertOutput("k,b\n2,9\n", join("--sheet {Q1,Q4}"));
  }

  @Test
  void whatMatchesNothingIsRefusedWithTheListOfSheets() {
    for (String option : List.of("Q1 --sheet Z*", "Q[34]", "Q[")) {
      assertFails(2, "its sheets are \"Q1\", \"Q2\"", join("--sheet " + option));
    }
  }

  @Test
  void sheetsNeedTheSameColumnsUnlessTheyAreUnited() {
    String both = "--sheet Q1 --sheet {Q1,Q4}";
    assertFails(
        3,
        "sheet \"Q1\" has \"k\", \"a\". The sheets of one input need the same names",
        join(both));
    assertOutput("k,a,b\n1,5,\n2,,9\n", join(both + " --union-columns"));
    assertFails(2, "To leave this sheet out", join("--sheet Q1 --sheet Notes --union-columns"));
  }

  @Test
  void theSheetColumnIsAColumnLikeAnyOther() throws IOException {
    shell.write("rates.csv", "s,k,rate\nQ2,2,7\nQ1,2,6\n");
    assertOutput(
        "k,a,s,rate\n2,x,Q2,7\n",
        join("l.xlsx", "rates.csv", "--on s,k --how inner --sheet Q* --sheet-column s"));
    assertOutput(
        "k,a,s,t\n1,5,Q1,q1\n",
        join(
            "l.xlsx",
            "r.csv",
            "--on k --how semi --sheet Q* --sheet-column s --left-add t=lower(s) --left-where s=Q1"));
    assertFails(2, "Rename the --sheet-column", join("--sheet Q1 --sheet-column a"));
  }

  @Test
  void rejectsNameTheSheet() throws Exception {
    shell.write(
        "l.xlsx",
        new Workbooks()
            .sheet("A", rows("k|a", "1|5"))
            .sheet("B", rows("k|a", "2|6|stray"))
            .bytes());
    assertFails(3, "l.xlsx, sheet \"B\", cell C2", join("--sheet * -o ~/out.csv"));
    assertOutput("k,a\n1,5\n", join("--sheet * --rejects ~/bad.csv"));
    assertThat(shell.read("bad.csv"), containsString("l.xlsx, sheet \"\"B\"\"\",2,"));
  }
}
