package dev.joist.example;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;

import dev.joist.cli.Shell;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SuspectKeysTest extends Examples {
  private static final String LEFT = "k,t,a\n1.23457E+11,5,p\n1e+05,5,q\n";
  private static final String RIGHT = "k,s,b\n1.23457E+11,5,x\n123457000000,5,y\n1e+05,5,z\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--drop-missing",
        "--match-missing --strategy shuffle",
        "--normalize number --strategy cogroup",
        "--as-of t>=s --match-missing"
      })
  void aRoundedKeyMatchesNothing(String options) throws IOException {
    Shell.Result result = shell.join(LEFT, RIGHT, "--on k --select a,b " + options);

    assertLinesInAnyOrder("a,b\np,\nq,z\n", result);
    assertSays("Keys of left look rounded by a spreadsheet, such as \"1.23457E+11\".", result);
  }

  @Test
  void typedNumbersAreNotRounded() throws IOException {
    shell
        .write("l.jsonl", "{\"k\":1.23457E+11}\n")
        .write("r.jsonl", "{\"k\":1.23457E+11,\"b\":1}\n");

    assertOutput("b\n1\n", shell.run("join ~/l.jsonl ~/r.jsonl --on k --select b"));
  }

  @Test
  void aDiffWithNoKeyComparesSuchValuesAsTheyStand() throws IOException {
    shell.write("l.csv", "k,a\n1.23457E+11,\\N\n");
    Shell.Result result = shell.run("diff ~/l.csv ~/l.csv --require-same");

    assertOutput("change,k,a,column,old,new\n", result);
    assertThat(result.err(), not(containsString("warning")));
  }

  @Test
  void aDiffPairsNoRoundedKeysAndTakesNoneForRepeated() throws IOException {
    shell.write("l.csv", "k\n1.23457E+11\n1.23457E+11\n").write("r.csv", "k\n1.23457E+11\n");
    Shell.Result result = shell.run("diff ~/l.csv ~/r.csv --on k --select change");

    assertLinesInAnyOrder("change\nremoved\nremoved\nadded\n", result);
    assertSays("rounded by a spreadsheet", result);
  }

  @Test
  void aDatabasesMarkForNullIsMissing() throws IOException {
    Shell.Result result = shell.join("k\n\\N\n", "k,b\n\\N,x\n", "--on k");

    assertOutput("k,b\n\\N,\n", result);
    assertSays("The key \\N of left counts as missing", result);
  }

  @Test
  void aMarkThatItsDialectHasEscapedIsText() throws IOException {
    assertOutput(
        "b\nx\n",
        shell.join("k\n\\\\N\n", "k\tb\n\\\\N\tx\n", "--on k --dialect mysql --header --select b"));
  }
}
