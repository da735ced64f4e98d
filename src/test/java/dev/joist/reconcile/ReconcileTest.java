package dev.joist.reconcile;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReconcileTest extends Examples {
  @Test
  void theSummaryAndThePageShowSurplusAndTheDifferenceLeft() throws IOException {
    Shell.Result result =
        shell.join(
            "k,v\na,\"1,000.00\"\na,1000\nb,(5)\n",
            "k;w\na;999,98\nc;7\n",
            "--on k --pair --near v=w:0.05 --sum v=w --right-decimal-comma --select k,w --report ~/r.html");
    assertOutput("k,w\na,\"999,98\"\na,\nb,\n", result);
    assertSays(
        "Surplus: 1 row of left would match only rows that are paired already, such as \"a\".",
        result);
    assertSays("difference     988.02       0.02      988.00", result);
    assertThat(
        shell.read("r.html"),
        stringContainsInOrder(
            "1 pair, and 3 open rows",
            "open as surplus duplicates",
            "1,995.00",
            "0.02 is left within the pairs"));
  }

  @Test
  void aCheckCountsPairsAndAddsUp() throws IOException {
    shell.write("l.csv", "k,v\n1,2.5\n1,4\n");
    assertThat(
        shell.run("check ~/l.csv ~/r.csv --on k --pair --sum v --how inner").out(),
        stringContainsInOrder("1 row would be written", "6.5", "2.5", "4.0"));
  }

  @Test
  void aColumnThatIsNotKeptIsStillAddedUp() throws IOException {
    assertSays(
        "left: v     3.0       1.0         2.0",
        read("k,v,x\n1,1.0,p\n9,2,q\n9,,q\n", "--left-keep x --sum v"));
  }

  @Test
  void aValueThatIsNoAmountIsABadRow() throws IOException {
    assertBadData(
        "l.csv, line 3: \"5 kg\" in column \"v\" is not an amount. Use --decimal-comma for 1.250,5, --null-value if it stands for none, or --rejects FILE to set such rows aside.",
        read("k,v\n1,1\n2,5 kg\n", "--sum v"));
  }

  @Test
  void aDebitMarkIsRefusedForItsSign() throws IOException {
    assertBadData(
        "l.csv, line 2: \"5 CR\" in column \"v\" is not an amount. DR and CR give its sign, but banks and ledgers use them in opposite ways. Export the amounts with a minus sign instead.",
        read("k,v\n1,5 CR\n", "--sum v"));
  }

  @Test
  void tooManyCandidatesAreRefusedByTheirKey() throws IOException {
    String rows = "k,v\n" + "hot,1\n".repeat(7_100);
    assertBadData(
        "The rows with the key \"hot\" make 50,410,000 candidate pairs by their narrowest --near, more than the limit of 50,000,000. Add a column to --on, or narrow the --near.",
        shell.join(rows, rows, "--on k --near v:1 --pair"));
  }

  @Test
  void theNarrowestConditionFindsTheCandidates() throws IOException {
    String rows =
        IntStream.range(0, 8_000)
            .mapToObj(i -> "hot,1," + 10 * i + "\n")
            .collect(Collectors.joining("", "k,v,w\n", ""));
    assertEquals(
        8_001,
        shell.join(rows, rows, "--on k --near v:1 --near w:1 --pair --how inner").lines().size());
  }

  @Test
  void firstMatchTakesTheEarliestNearRow() throws IOException {
    assertOutput(
        "k,v,w\n1,5,6\n",
        shell.join("k,v\n1,5\n", "k,w\n1,9\n1,6\n1,5\n", "--on k --near v=w:1 --first-match"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--pair --as-of k>=k|is for equal keys",
        "--near k:1 --between k=k..k|has both --between and --near",
        "--on k --pair --first-match|Drop one of them",
        "--pair|needs a key",
        "--on k --near k|is not of the form NAME:DISTANCE",
        "--on k --near k:3d|--near takes no unit",
        "--on k --require-match left:101%|from 0% to 100%",
        "--on k --sum nope|has no column"
      })
  void mixturesThatMeanNothingAreRefused(String options, String reason) {
    Shell.Result result = shell.run("join ~/r.csv ~/r.csv " + options);
    assertEquals(2, result.exit());
    assertSays(reason, result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--unique right|0|",
        "--unique both|4|left has 1 key on more than one row, such as \"9\"",
        "--unique left --as-of k>=k --strategy cogroup|4|--unique failed",
        "--require-match left:50%|0|",
        "--require-match left:50.1%,right|4|2 of 4 rows of left matched (50.0%), fewer than 50.1%",
        "--left-min-rows 4|0|",
        "--min-rows 3|4|right has 2 rows, fewer than 3"
      })
  void checksHoldOrFail(String options, int exit, String says) throws IOException {
    Shell.Result result = read("k\n1\n2\n9\n9\n", options);
    assertEquals(exit, result.exit(), result.err());
    assertSays(says == null ? "written" : says, result);
  }

  @Test
  void aShareOfNoRowsFails() throws IOException {
    assertSays("left has no rows", read("k\n", "--require-match left:0%"));
  }

  @Test
  void theWarningOfManyToManyNamesPair() throws IOException {
    assertSays("give --pair", shell.join("k\n1\n1\n", "k\n1\n1\n", "--on k"));
  }

  @Test
  void theBankJobGivesItsExpectedRows() throws IOException {
    assertOutput(
        Files.readString(Path.of("data/bank/expected.txt")),
        shell.run("run pipelines/ledger.yaml"));
  }
}
