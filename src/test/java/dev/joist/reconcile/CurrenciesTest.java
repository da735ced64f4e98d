package dev.joist.reconcile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CurrenciesTest extends Examples {
  private static final String LEFT = "k,v,c\n1,$5,USD\n1,€7,EUR\n";
  private static final String RIGHT = "k,v,c\n1,5.00 EUR,EUR\n1,5 USD,USD\n1,7,EUR\n";

  private Shell.Result join(String left, String right, String options) throws IOException {
    return shell.join(left, right, "--runner local " + options);
  }

  private static void assertRefused(String reason, Shell.Result result) {
    assertEquals(3, result.exit(), result.err());
    assertEquals("", result.out());
    assertSays(reason, result);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--on v --normalize amount",
        "--on v --normalize amount,case --how semi",
        "--on v --normalize amount --how anti --strategy shuffle",
        "--on v --normalize amount --how anti --strategy cogroup",
        "--on k,v --normalize v=amount --first-match",
        "--on v --normalize amount --pair",
        "--on v --normalize amount --how semi --between k=k..k",
        "--on v --normalize amount --extract v=.+",
        "--near v:0.5 --how semi",
        "--on k --near v:0.5 --pair --strategy cogroup"
      })
  void aPairInTwoCurrenciesIsRefusedUnlessTheyAreKeptApart(String options) throws IOException {
    assertRefused(
        "The left's \"$5\" in \"v\" would match the right's \"5.00 EUR\" in \"v\", but $ and EUR are different currencies.",
        join(LEFT, RIGHT, options));
    String byCurrency =
        options.startsWith("--on") ? options.replace("--on ", "--on c,") : "--on c " + options;
    assertEquals(0, join(LEFT, RIGHT, byCurrency).exit());
    assertEquals(0, join(LEFT, RIGHT, options + " --where c=USD").exit());
  }

  @Test
  void aKeyThatIsTooLargeForATableIsCheckedToo() throws IOException {
    String rows = "v\n" + "$5\n".repeat(2_000);
    String options =
        "--on v --normalize amount --how semi --strategy shuffle --task-memory 8k --split-size 1k";
    assertRefused("$ and €", join(rows, rows + "€5\n", options));
    assertEquals(2_001, join(rows, rows + "5 USD\n", options).lines().size());
  }

  @Test
  void aCheckAndALaterJoinOfAChainRefuseItToo() throws IOException {
    shell
        .write("l.csv", LEFT)
        .write("p.csv", RIGHT)
        .write(
            "job.yaml",
            """
            inputs: {names: {path: r.csv}, a: {path: l.csv}, b: {path: p.csv}}
            joins: [{with: a, on: k}, {with: b, on: v, normalize: amount}]
            """);
    assertRefused("$ and EUR", shell.run("run ~/job.yaml"));
    assertRefused("$ and EUR", shell.run("check ~/l.csv ~/p.csv --on v --normalize amount"));
  }

  @Test
  void anIdIsNotTakenForAnAmount() throws IOException {
    assertOutput(
        "v\nALL 5\n",
        join("v\nALL-5\nALL 5\n", "v\n-5\n5\n", "--on v --normalize amount --how semi"));
  }

  @Test
  void aTotalOfTwoCurrenciesIsRefusedAcrossFilesAndSplits() throws IOException {
    shell
        .write("t/a.csv", "k,v,c\n" + "1,5 SEK,s\n".repeat(20))
        .write("t/b.csv", "k,v,c\n9,7 NOK,n\n");
    assertBadData(
        "--sum would add up NOK and SEK in the column \"v\" of left. Take one currency at a time with --where on the column that names it. If there is no such column, split the input by currency.",
        readPath("t", "--sum v --split-size 50"));
    assertSays("left: v     100", readPath("t", "--sum v --left-where c=s"));
  }

  @Test
  void aSignAgreesWithItsCodeAndABareAmountWithAny() throws IOException {
    assertSays("left: v    6.50", read("k,v\n1,€1\n1,2 EUR\n9,3.50\n9,€ -\n", "--sum v"));
  }

  @Test
  void sidesInTwoCurrenciesHaveNoDifference() throws IOException {
    String dollars = "k,v\n1,$5\n";
    String euros = "k,v\n1,€4\n";
    assertRefused(
        "which are in $ and €. Take one currency with --where, or add up each side by itself with --sum \"v=,=v\".",
        join(dollars, euros, "--on k --sum v"));
    Shell.Result apart = join(dollars, euros, "--on k --sum v=,=v");
    assertSays("left: v       5", apart);
    assertSays("right: v       4", apart);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "join ~/l.csv ~/r.csv --on sum --normalize amount",
        "join ~/l.csv ~/r.csv --on sum --normalize amount --how semi",
        "join ~/l.csv ~/r.csv --on sum --normalize amount --how semi --strategy shuffle",
        "join ~/l.csv ~/r.csv --on id --near sum=sum:1",
        "diff ~/l.csv ~/r.csv --on id"
      })
  void aComputedAmountIsNeverTakenForATextInAnotherCurrency(String command) throws IOException {
    String typed = command + " --left-type sum=decimal(9,2)";
    shell.write("l.csv", "id,sum\n1,$5.00\n").write("r.csv", "id,sum\n1,€5.00\n");

    Shell.Result result = shell.run(typed);

    assertEquals(3, result.exit(), result.err());
    assertSays("has amounts in $ and €", result);
    assertEquals(0, shell.write("r.csv", "id,sum\n1,$5.00\n").run(typed).exit());
  }
}
