package dev.joist.example;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ExtractTest extends Examples {
  @Test
  void differentMatchesMakeABadRowAndTheAdviceTakesTheFirst() throws IOException {
    String left = "k\nINV-1 INV-1\nINV-2 and INV-1\n";

    assertBadData(
        "l.csv, line 3: --extract finds both \"2\" and \"1\" in \"INV-2 and INV-1\" in column \"k\"."
            + " To match the row with all of them, use --extract-all. To take only the first, anchor the pattern: '^.*?INV-(\\d+)'. Or use --rejects FILE to set such rows aside.",
        read(left, "--left-extract k=INV-(\\d+)"));
    assertOutput("name\none\ntwo\n", read(left, "--left-extract k=^.*?INV-(\\d+) --select name"));
  }

  @Test
  void matchesThatAreEmptyOrEqualOnceCleanedLeaveNoDoubt() throws IOException {
    assertOutput(
        "name\ntwo\n",
        read("k\nref 002 or 2\n", "--left-extract k=\\d* --normalize number --select name"));
  }

  @Test
  void aLaterJoinSetsTheRowAsideByItsOwnFileAndLine() throws IOException {
    shell
        .write("a.csv", "id\n7\n8\n")
        .write("b.jsonl", "{\"id\":7,\"memo\":\"#1\"}\n{\"id\":8,\"memo\":\"#1 #2\"}\n")
        .write(
            "job.yaml",
            """
            inputs: {a: {path: a.csv}, b: {path: b.jsonl, extract: ['memo=#(\\d)']}, c: {path: r.csv}}
            joins: [{with: b, on: id}, {with: c, on: memo=k}]
            output: {select: [id, name]}
            rejects: bad.csv
            """);

    assertLinesInAnyOrder("id,name\n7,one\n8,\n", shell.run("run ~/job.yaml"));
    assertThat(shell.read("bad.csv"), containsString("b.jsonl,2,"));
  }

  @Test
  void manyMatchesAreComparedUnlessEachSearchReadsTheWholeValue() throws IOException {
    assertOutput(
        "name\none\n", read("k\n" + "#1 ".repeat(5_000), "--left-extract k=#(\\d) --select name"));

    Shell.Result slow = read("k\n" + "a".repeat(5_000), "--left-extract k=a*b|a");
    assertEquals(3, slow.exit());
    assertSays("too many matches", slow);
  }
}
