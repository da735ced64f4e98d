package dev.joist.example;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When rejects, reports and unmatched rows are written, and what they may replace. */
class SideFilesTest extends Examples {
  private static final String GOOD = "k,a\n1,p\n";
  private static final String BAD = "k,a\n1,p\n2,q,extra\n";
  private static final String LOCAL = "--runner local ";

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv.gz", "jsonl", "jsonl.gz", "json", "parquet", "xlsx"})
  void rejectsReplaceEarlierRejectsButNoOtherTable(String ending) throws IOException {
    for (String left : List.of(GOOD, BAD, GOOD)) {
      assertEquals(0, read(left, LOCAL + "--rejects ~/bad." + ending).exit());
    }
    assertEquals(0, read(GOOD, LOCAL + "-o ~/mine." + ending).exit());
    byte[] mine = Files.readAllBytes(shell.path("mine." + ending));

    assertWrongRequest(
        "mine."
            + ending
            + " exists, and is no earlier file of rejects. Choose another name, or use --overwrite to replace it.",
        read(GOOD, LOCAL + "--rejects ~/mine." + ending));
    assertArrayEquals(mine, Files.readAllBytes(shell.path("mine." + ending)));
    assertEquals(0, read(GOOD, LOCAL + "--overwrite --rejects ~/mine." + ending).exit());
  }

  @ParameterizedTest
  @CsvSource({
    "json, '{\"status\": \"ok\"}'",
    "json, no JSON",
    "html, <!DOCTYPE html><title>Mine</title>"
  })
  void aReportReplacesAnEarlierReportButNoOtherFile(String ending, String mine) throws IOException {
    String options = LOCAL + "--report ~/report." + ending;
    shell.write("report." + ending, mine);

    Shell.Result refused = read(GOOD, options);

    assertEquals(2, refused.exit());
    assertSays("is no earlier report", refused);
    assertEquals(mine, shell.read("report." + ending));
    assertEquals(0, read(GOOD, options + " --overwrite").exit());
    assertEquals(0, read(GOOD, options).exit());
  }

  @ParameterizedTest
  @CsvSource({
    "3, join ~/bad.csv ~/r.csv --on k --report ~/r.json, line 3",
    "2, join ~/gone.csv ~/r.csv --on k --report ~/r.json, does not exist",
    "2, check ~/r.csv ~/r.csv --on k --how outr --report ~/r.json, --how",
    "2, join ~/r.csv ~/r.csv --onn k --report ~/r.json, --onn",
    "2, run ~/job.yaml, unknown key"
  })
  void yesterdaysSuccessNeverStandsForAFailedRun(int exit, String command, String error)
      throws IOException {
    shell.write("bad.csv", BAD).write("job.yaml", "report: r.json\ninput: {}\n");
    assertEquals(0, read(GOOD, LOCAL + "--report ~/r.json").exit());

    assertEquals(exit, shell.run(command, "--runner", "local").exit());

    JsonNode report = new ObjectMapper().readTree(shell.read("r.json"));
    assertEquals("failed", report.get("status").asText());
    assertEquals(exit, report.get("exit_code").asInt());
    assertThat(report.get("error").asText(), containsString(error));
    assertFalse(Instant.parse(report.get("started").asText()).isAfter(Instant.now()));
    assertEquals(0, read(GOOD, LOCAL + "--report ~/r.json").exit());
  }

  @Test
  void thePageOfAFailureShowsItsErrorAsText() throws IOException {
    assertEquals(2, read(GOOD, LOCAL + "--select <b> --report ~/r.html").exit());

    assertThat(
        shell.read("r.html"),
        stringContainsInOrder("<h1>The run failed", "no column &quot;&lt;b&gt;"));
    assertEquals(0, read(GOOD, LOCAL + "--report ~/r.html").exit());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "join ~/in/a.json ~/r.csv --on k --overwrite --report ~/in/a.json",
        "join ~/gone.csv ~/in --on k --overwrite --report ~/in/a.json",
        "join ~/in/*.json ~/r.csv --on k --report ~/in/new.json",
        "join ~/in ~/r.csv --onn k --report ~/in/new.json",
        "join ~/r.csv ~/r.csv --on k --overwrite -o ~/in/a.json --report ~/in/a.json",
        "join ~/r.csv ~/r.csv --on k -o ~/out --report ~/out/new.json",
        "run ~/job.json --overwrite --report ~/job.json"
      })
  void aFailureIsNotReportedIntoAnInputAnOutputOrTheJobFile(String command) throws IOException {
    String job = "{inputs: {a: {path: r.csv}, b: {path: r.csv}}, joins: [{with: b, on: k}]}";
    shell.write("in/a.json", "{\"k\":1}").write("job.json", job);

    assertEquals(2, shell.run(command, "--runner", "local").exit());

    assertEquals(List.of("in/a.json", "job.json", "r.csv"), shell.files());
    assertEquals(
        List.of("{\"k\":1}", job), List.of(shell.read("in/a.json"), shell.read("job.json")));
  }

  @ParameterizedTest
  @CsvSource({
    "--require-match left, true",
    "--require-match left:90% --strategy shuffle, true",
    "--require-match left --max-output-rows 1, false",
    "--min-rows 3, false"
  })
  void tooFewMatchesStillGiveTheUnmatchedRows(String check, boolean written) throws IOException {
    Shell.Result result =
        read(
            "k,a\n1,p\n9,q\n",
            LOCAL + check + " -o ~/out.csv --left-unmatched ~/lu.csv --right-unmatched ~/ru.csv");

    assertEquals(4, result.exit());
    assertEquals(
        written ? List.of("l.csv", "lu.csv", "r.csv", "ru.csv") : List.of("l.csv", "r.csv"),
        shell.files());
    if (written) {
      assertEquals("k,a\n9,q\nk,name\n2,two\n", shell.read("lu.csv") + shell.read("ru.csv"));
    }
  }
}
