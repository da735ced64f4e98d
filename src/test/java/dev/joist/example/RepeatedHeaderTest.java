package dev.joist.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Headers that come again, and the lines that stand under a header. */
class RepeatedHeaderTest extends Examples {
  private static final String JOINED = "k,a,name\n1,x,one\n2,y,two\n";

  /** Enough plain rows for the reader to take its short cut. */
  private static final String PLAIN_ROWS = "3,z\n".repeat(50);

  @ParameterizedTest
  @ValueSource(strings = {"--split-size 3", "--left-keep a --left-where a!=a"})
  void aRepeatedHeaderIsSkippedAndCountedHoweverItIsSpelled(String options) throws IOException {
    Shell.Result result =
        read("k,a\n1,x\n\uFEFF\"k\", a\r\n2,y\nk,a,,\nk,a", "--report ~/report.json " + options);

    assertOutput(JOINED, result);
    assertSays("3 repeated headers skipped, the first at l.csv, line 3", result);
    assertEquals(
        3,
        new ObjectMapper().readTree(shell.read("report.json")).at("/inputs/left/skipped").asInt());
  }

  @Test
  void theShortCutForPlainRowsMissesNone() throws IOException {
    String header = "k,\"é \"\"a\"\"\"\n";
    String rows = header + PLAIN_ROWS + header + PLAIN_ROWS;

    assertEquals(101, read(rows, "").lines().size());
  }

  @Test
  void aRowThatOnlyResemblesTheHeaderIsData() throws IOException {
    assertOutput("k,a,name\nk,ab,\nk,k,\nK,A,\nk,,\n", read("k,a\nk,ab\nk,k\nK,A\nk,\n", ""));
    assertOutput("k,name\nk,\n", read("k\nk\n", ""));
  }

  @Test
  void theNamesInAnotherOrderStopTheRunEvenWithRejectsAndTheWayOutReadsThemAsData()
      throws IOException {
    String text = "k,a\n" + PLAIN_ROWS + "a,k\nx,1\n";

    Shell.Result result = read(text, "--rejects ~/bad.csv");

    assertEquals(3, result.exit());
    assertSays("l.csv, line 52: the header is repeated with its names in another order", result);
    assertEquals("a,k,", read(text, "--left-skip 1 --left-columns k,a").lines().get(51));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,a\r\n-,---\r\n1,x\r\n2,y\r\n",
        "k|a\n-+-\n1|x\n2|y\n",
        "k   a\n--- -\n1   x\n2   y\n"
      })
  void dashesUnderTheHeaderAreSkipped(String text) throws IOException {
    Shell.Result result = read(text, "");

    assertOutput(JOINED, result);
    assertSays("1 line of dashes under the header skipped, at l.csv, line 2: \"-", result);
  }

  @Test
  void psqlsAlignedTableJoinsOnceItsKeysAreTrimmed() throws IOException {
    assertOutput(
        "name\none\n",
        read(
            "  k  | a \n-----+---\n   1 | x\n(1 row)\n\n",
            "--left-skip-footer 1 --normalize trim --select name"));
  }

  @Test
  void dashesThatStandForUnknownValuesAreData() throws IOException {
    assertOutput("k,age,name\n-,-,\n--,--,\n", read("k,age\n-,-\n--,--\n", ""));
    assertOutput("k,a,name\n--,--,\n", read("k,a\n\"--\",\"--\"\n", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "1m"})
  void theLinesUnderAHeaderAreSkippedAgainOnlyUnderARepeatedOne(String size) throws IOException {
    String split = "--split-size " + size;

    assertOutput(JOINED + "-,-,\n", read("k,a\n-,-\n1,x\nk,a\n-,-\n2,y\n-,-\n", split));
    assertOutput(
        JOINED + "id,m,\n",
        read(
            "k,a\nid,m\n,s\nk,a\nid,m\n,s\n1,x\nk,a\n2,y\n\nid,m\n",
            split + " --left-skip-after-header 2"));
  }
}
