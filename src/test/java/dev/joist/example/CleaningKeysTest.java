package dev.joist.example;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.driver.Driver;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Normalization;
import dev.joist.job.Output;
import dev.joist.job.Step;
import dev.joist.physical.Plan;
import dev.joist.resources.Workers;
import dev.joist.runner.LocalOptions;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CleaningKeysTest extends Examples {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    invisible   | A\u200BB\u00AD1      | AB1            | AB2
    accents     | Łódź é               | Lodz e         | lodz e
    accents     | कि                   | कि             | क
    punctuation | ="AB-12"             | AB 12          | ab12
    company     | The Café Co., Ltd.   | CAFE           | Cafe Two
    company     | Fiat S.p.A.          | fiat spa       | fiats
    company     | The Limited          | limited        | the
    amount      | $2,989.26            | 2989.260       | 2.98926
    amount,case | 5 EUR                | 5.00           | EUR5
    amount      | (49.00)              | 49-            | 49
    """)
  void aNormalizationMatchesTheSameAndNotTheDifferent(
      String name, String left, String same, String other) throws IOException {
    assertOutput(
        "v\nsame\n",
        shell.join(
            "k\n" + left + "\n",
            "k\tv\n" + same + "\tsame\n" + other + "\tother\n",
            "--on k --select v --left-delimiter tab --quote none --normalize " + name));
  }

  @Test
  void aNormalizationMayBeForOneColumn() throws IOException {
    assertOutput(
        "v\nyes\n",
        shell.join(
            "k,n\n7,7.0\n",
            "k,n,v\n7,7,yes\n07,7,no\n",
            "--on k,n --select v --normalize n=amount"));
  }

  @Test
  void extractTakesTheFirstGroupAndNoMatchIsMissing() throws IOException {
    Shell.Result result = read("k\npaid INV-2 as INV-2\n1\n", "--left-extract k=INV-(\\d+)");
    assertOutput("k,name\npaid INV-2 as INV-2,two\n1,\n", result);
    assertEquals(2, read("k\n1\n", "--left-extract k=(a)\\1").exit());
    assertEquals(2, read("k,a\n1,x\n", "--left-extract a=x").exit());
  }

  @Test
  void aPatternThatWouldBacktrackForEverEnds() throws IOException {
    assertOutput(
        "name\n\"\"\n",
        read("k\n" + "a".repeat(50_000) + "\n", "--left-extract k=(a+)+b --select name"));
  }

  @Test
  void theWarningOfMergedKeysNeedsNoTableOfTheRight() throws IOException {
    shell
        .write("l.csv", "k\nacme\n")
        .write(
            "r.csv",
            "k\nAcme Inc\n"
                + IntStream.range(0, 5000)
                    .mapToObj("n%d\n"::formatted)
                    .collect(Collectors.joining())
                + "Acme Ltd\n");
    Job job =
        Job.from(Input.of("left", shell.path("l.csv").toString()))
            .join(
                Step.with(Input.of("right", shell.path("r.csv").toString()))
                    .on("k")
                    .withNormalize(Set.of(Normalization.COMPANY)))
            .withOutput(Output.to(shell.path("out.csv").toString()).withOverwrite(true))
            .withSplitSize(2000);
    Driver driver =
        new Driver(
            job,
            Optional.empty(),
            UnaryOperator.identity(),
            any -> new Workers(any.deployment(), 2, 1 << 20, 1 << 20, 100));

    assertThat(driver.explain(new LocalOptions(2)), containsString("broadcast of left"));
    assertThat(
        driver.run(Plan.Goal.JOIN, new LocalOptions(2)).warnings(),
        hasItem(containsString("Cleaning makes different keys of right equal")));
  }

  @Test
  void theSummaryWarnsWhenCleaningMergesRightKeys() throws IOException {
    assertSays(
        "Cleaning makes different keys of right equal",
        shell.join("k\nacme\n", "k\nAcme Inc\nAcme Ltd\n", "--on k --normalize company"));
  }

  @Test
  void checkAdvisesTheLightestSetThatGainsMost() throws IOException {
    assertThat(
        check("k\nA-1\né 2\n", "k\na1\ne2\n"),
        containsString(
            "2 of 2 unmatched rows would match with --normalize case,accents,punctuation"));
    assertThat(check("k\nAcme Inc.\n", "k\nACME\n"), containsString("with --normalize company"));
  }

  @Test
  void checkAdvisesNothingThatMatchesOtherNumbers() throws IOException {
    assertThat(check("k\n$5\n", "k\n5 €\n"), not(containsString("would match with")));
    assertThat(check("k\n1.5\n", "k\n15\n"), not(containsString("would match with")));
    assertThat(
        check("k\n1.23457E+11\n", "k\n123457000000\n"), not(containsString("would match with")));
  }

  private String check(String left, String right) throws IOException {
    return shell
        .write("l.csv", left)
        .write("r.csv", right)
        .run("check ~/l.csv ~/r.csv --on k")
        .out();
  }

  @Test
  void anAmountWithADebitMarkIsABadKey() throws IOException {
    assertSays(
        "line 3: \"2.00 DR\" in column \"k\" is not an amount",
        read("k\nCR-1\n2.00 DR\n", "--normalize amount"));
  }

  @Test
  void ofTwoEqualGainsTheMilderIsAdvisedFirst() throws IOException {
    Shell.Result result =
        shell
            .write("l.csv", "k\n-5.00\n")
            .write("r.csv", "k\n(5.00)\n")
            .run("check ~/l.csv ~/r.csv --on k");
    assertThat(
        result.out() + result.err(),
        stringContainsInOrder("--normalize amount", "--normalize punctuation"));
  }
}
