package dev.joist.driver;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import dev.joist.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksTest {
  private final Shell shell;

  ChecksTest(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @Tag("runners")
  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "shuffle", "cogroup"})
  void failedChecksNameFiveKeysAsWrittenAndPublishNoResult(String strategy) throws IOException {
    Result result =
        shell.join(
            "k\nF\nE\nD\nC\nB\nA \nY\nY\nx\u200B\n",
            "k\na\na\nb\nb\nc\nc\nd\nd\ne\ne\nf\nf\ny\nZ\n",
            "--on k --normalize trim,case --expect 1:1 --require-match both --quiet -o ~/out.csv"
                + " --left-unmatched ~/lost.csv --report ~/report.json --strategy "
                + strategy);

    assertEquals(
        new Result(
            4,
            "",
            """
            joist: --expect failed: 6 rows of left matched more than one row of right, such as "A ", "B", "C", "D", "E".
            joist: --expect failed: 1 row of right matched more than one row of left, such as "y".
            joist: --require-match failed: 1 row of left had no match, such as "x<U+200B>".
            joist: --require-match failed: 1 row of right had no match, such as "Z".
            """),
        result);
    assertEquals(List.of("l.csv", "lost.csv", "r.csv", "report.json"), shell.files());
    JsonNode report = new ObjectMapper().readTree(shell.read("report.json"));
    assertEquals("check_failed", report.get("status").asText());
    assertEquals(4, report.get("failures").size());
    assertEquals(15, report.get("output_rows").asLong());
  }

  @ParameterizedTest
  @CsvSource({"1 1,1,m:1,0", "1 1,1,1:m,4", "1,1 1,m:1,4", "1,1 1,1:m,0", "1 2 2,1 3 3,1:1,0"})
  void expectCountsMatchesAndNotRepeats(String left, String right, String expect, int exit)
      throws IOException {
    assertEquals(exit, shell.join(column(left), column(right), "--on k --expect " + expect).exit());
  }

  @ParameterizedTest
  @CsvSource({"1,1 2,left,0", "1,1 2,right,4", "1 2,1,left,4", "1 2,1,right,0"})
  void requireMatchLooksAtItsOwnSideOnly(String left, String right, String side, int exit)
      throws IOException {
    assertEquals(
        exit,
        shell
            .join(column(left), column(right), "--on k --how inner --require-match " + side)
            .exit());
  }

  @Test
  void firstMatchDoesNotHideARepeatFromExpect() throws IOException {
    Result result = shell.join("k\n1\n", "k\n1\n1\n", "--on k --first-match --expect m:1");

    assertEquals(4, result.exit());
    assertEquals("", result.out());
  }

  @Test
  void aRejectedRowFailsRequireMatchAndIsStillWritten() throws IOException {
    Result result =
        shell.join(
            "k,a\n1,p\n2,q,r\n",
            "k,b\n1,x\n",
            "--on k --require-match both --rejects ~/bad.csv --quiet");

    assertEquals(
        new Result(
            4, "", "joist: --require-match failed: left had 1 bad row, set aside as rejects.\n"),
        result);
    assertThat(shell.read("bad.csv"), containsString("2,q,r"));
  }

  @Test
  void aPageDoesNotAdviseASpellingThatWouldDropTheMatchingRow() throws IOException {
    String options = "--on k --null-value NA --match-missing --report ~/page.html";

    shell.join("k,v\n,1\n", "k,w\n NA,2\nx,3\n", options);
    assertThat(shell.read("page.html"), containsString("--normalize trim"));

    shell.join("k,v\n,1\n", "k,w\n NA,2\nx,3\n", options + " --right-drop-missing");
    assertThat(shell.read("page.html"), not(containsString("--normalize trim")));
  }

  @Test
  void aFailedCheckKeepsTheEarlierOutputAndWritesThePage() throws IOException {
    shell.write("out.csv", "earlier");

    Result result =
        shell.join(
            "k\n1\n",
            "k\n2\n",
            "--on k --require-match left -o ~/out.csv --overwrite --report ~/page.html");

    assertEquals(4, result.exit());
    assertEquals("earlier", shell.read("out.csv"));
    assertThat(shell.read("page.html"), containsString("<h1>A check failed"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "shuffle", "cogroup"})
  void theRowLimitAllowsExactlyThatManyRows(String strategy) throws IOException {
    String options = "--on k --quiet --strategy " + strategy + " --max-output-rows";

    assertEquals(
        new Result(0, "k\n1\n1\n1\n1\n", ""), shell.join(oneKey(2), oneKey(2), options, "4"));
    assertEquals(
        new Result(
            4,
            "",
            "joist: The join with right would give 4 rows, more than --max-output-rows 3. joist"
                + " check shows which keys repeat.\n"),
        shell.join(oneKey(2), oneKey(2), options, "3"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "shuffle"})
  void theRowLimitStopsAProductTooLargeToWrite(String strategy) throws IOException {
    Result result =
        shell.join(
            oneKey(100_000), oneKey(100_000), "--on k --max-output-rows 10 --strategy " + strategy);

    assertEquals(4, result.exit());
    assertThat(result.err(), containsString("would give 10,000,000,000 rows"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "shuffle", "cogroup"})
  void withNoLimitARunawayIsWarnedOfOnceAndBeforeTheSummary(String strategy) throws IOException {
    String warning = "warning: The output already has over 10 times the rows that were read";

    Result result =
        shell.join(oneKey(400), oneKey(400), "--on k -o ~/out.csv --strategy " + strategy);

    assertThat(result.err(), startsWith(warning));
    assertThat(result.err().substring(1), not(containsString(warning)));
    assertThat(result.err(), containsString("160,000 rows written"));
  }

  @Test
  void aChainStopsAtTheJoinThatPassesItsLimit() throws IOException {
    shell
        .write("a.csv", oneKey(2))
        .write(
            "job.yaml",
            """
            inputs: {a: {path: a.csv}, b: {path: a.csv}, c: {path: a.csv}}
            joins:
              - {with: b, on: k, max-output-rows: 3}
              - {with: c, on: k, require-match: right}
            """);

    Result result = shell.run("run ~/job.yaml --quiet");

    assertEquals(
        new Result(
            4,
            "",
            "joist: The join with b would give 4 rows, more than `max-output-rows` 3. joist check"
                + " shows which keys repeat.\n"),
        result);
  }

  private static String column(String keys) {
    return "k\n" + keys.replace(' ', '\n') + "\n";
  }

  private static String oneKey(int rows) {
    return "k\n" + "1\n".repeat(rows);
  }
}
