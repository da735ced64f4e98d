package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatedOptionsTest extends Examples {
  private static void assertRefused(String message, Shell.Result result) {
    assertEquals(2, result.exit(), result.err());
    assertSays(message, result);
  }

  @BeforeEach
  void writeInputs() throws IOException {
    shell.write("l.csv", "k,a\n1,p\n").write("r.csv", "k,b\n1,x\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "join | --between k=a..b --between k=b..a | --between: it takes one value",
        "join | --how=left --how full | both \"left\" and \"full\"",
        "join | -o ~/a.csv --output ~/b.csv | --output: it takes one value",
        "join | --left-skip 1 --left-skip 2 | --left-skip: it takes one value",
        "join | --pair --pair=false | --pair: it takes one value",
        "join | --extract k=a --extract k=b | --extract: \"k\" takes one value",
        "join | --require-match both:9%,left:8% | the share of the left takes one value",
        "diff | --tolerance a=1 --tolerance a=2 | --tolerance: \"a\" takes one value",
        "join | --left-header --left-no-header | --left-header and --left-no-header contradict",
        "join | --header --columns k,a | --header and --columns contradict",
        "join | --no-output-header --output-header | --no-output-header contradict",
        "join | --left-keep a=x,a=y | names the column \"a\" both \"x\" and \"y\""
      })
  void twoDifferentValuesAreRefused(String command, String options, String message) {
    assertRefused(message, shell.run(command + " ~/l.csv ~/r.csv --on k " + options));
  }

  @Test
  void aChoiceOfCellsThatNoWorkbookTakesIsRefused() {
    assertRefused(
        "--range chooses in a workbook, but l.csv is none",
        readPath("l.csv", "--left-range A1:B1"));
    assertRefused("--table chooses in a workbook", readPath("l.csv", "--table Sales"));
  }

  @Test
  void twoDifferentValuesAreRefusedForAJobFile() throws IOException {
    String job =
        "params: [p]\ninputs:\n  l: {path: l.csv%s}\n  r: {path: r.csv}\njoins: [{with: r, on: k}]";
    shell.write("a.yaml", job.formatted(""));
    shell.write("b.yaml", job.formatted(", header: true, no-header: true"));

    assertRefused("--set: \"p\" takes one value", shell.run("run ~/a.yaml --set p=1 --set p=2"));
    assertRefused("line 3: header and no-header contradict", shell.run("run ~/b.yaml --set p=1"));
  }

  @Test
  void theSameValueMayBeRepeatedAndOneSideStillWinsOverBoth() {
    assertEquals(
        "k,a,b\n1,p,x\n",
        shell
            .run(
                "join ~/l.csv ~/r.csv --on k --how LEFT --how left --quiet --quiet",
                "--extract",
                "k=x",
                "--left-extract",
                "k=1",
                "--right-extract",
                "k=\\d")
            .out());
  }
}
