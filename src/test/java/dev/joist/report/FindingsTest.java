package dev.joist.report;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code joist check} and {@code joist run --check} find in real files. */
class FindingsTest {
  private final Shell shell;

  FindingsTest(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @Tag("runners")
  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "shuffle", "cogroup"})
  void eachCauseOfAMissIsFoundWithItsOption(String strategy) throws IOException {
    Result result =
        check(
            "k,a\nm,1\na\u00A0,2\na\u00A0,3\nB,4\ne\u0301,5\n007,6\nC ,7\n,8\n",
            "k\nm\nm\na\nb\n\u00E9\n7\nc\n",
            "--strategy " + strategy);

    assertEquals(
        new Result(
            0,
            """
            left join on k: 9 rows would be written
                    rows   matched   unmatched   distinct keys   duplicate keys
            left       8         1           7               6                1
            right      7         2           5               6                1

            unmatched keys
              left    "", "007", "B", "C ", "a<U+00A0>"
              right   "7", "a", "b", "c", "é"

            most frequent keys
              left    "a<U+00A0>" on 2 rows
              right   "m" on 2 rows

            2 of 7 unmatched rows would match with --normalize trim, such as "a<U+00A0>" and "a".
            1 of 7 unmatched rows would match with --normalize case, such as "B" and "b".
            1 of 7 unmatched rows would match with --normalize unicode, such as "e<U+0301>" and "é".
            1 of 7 unmatched rows would match with --normalize number, such as "007" and "7".
            6 of 7 unmatched rows would match with --normalize trim,case,unicode,number, such as "C " and "c".
            1 row of left matched more than one row, such as "m". Take one match with --first-match, or forbid this with --expect m:1.
            1 row of left had a missing key. Such keys match nothing.

            warning: Fewer than half of the rows of left and of right matched.
            warning: The left join gives more rows than left has (9 from 8), since keys repeat in right, such as "m".
            """,
            ""),
        result);
  }

  @Test
  void aCleanJoinHasOnlyItsTable() throws IOException {
    assertEquals(
        """
        left join on k: 1 row would be written
                rows   matched   unmatched   distinct keys   duplicate keys
        left       1         1           0               1                0
        right      1         1           0               1                0
        """,
        check("k\n1\n", "k\n1\n", "-o ~/out.csv --left-unmatched ~/lost.csv").out());
    assertEquals(List.of("l.csv", "r.csv"), shell.files());
  }

  @Test
  void adviceKeepsWhatIsNormalizedAlreadyAndAsksForNoMore() throws IOException {
    assertEquals(
        List.of(
            "1 of 1 unmatched row would match with --normalize trim,case, such as \"A \" and"
                + " \"a\"."),
        check("k\nA \n", "k\na\n", "--normalize trim").lines().stream()
            .filter(line -> line.contains("would match"))
            .toList());
  }

  @Test
  void keysThatSimplyDifferAreSaidTo() throws IOException {
    assertThat(
        check("k\n1\n", "k\n2\n", "").lines(),
        hasItem(
            "No --normalize would match any unmatched row of left. Other decimal marks were not tried. See the rows with --left-unmatched FILE."));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--how full", "--first-match", "--first-match --how inner"})
  void firstMatchIsNotAdvisedWhereItIsRefusedOrInUse(String options) throws IOException {
    assertThat(
        check("k\n1\n", "k\n1\n1\n", options).lines(),
        hasItem(
            "1 row of left matched more than one row, such as \"1\". Forbid this with --expect"
                + " m:1."));
  }

  @Test
  void aProductPastTwoToThe32IsCountedWithoutBeingBuilt() throws IOException {
    String oneKey = "k\n" + "1\n".repeat(70_000);

    assertThat(
        check(oneKey, oneKey, "").out(),
        startsWith("left join on k: 4,900,000,000 rows would be written"));
  }

  @Test
  void aFailedCheckStillPrintsTheFindings() throws IOException {
    Result result = check("k\nA\n", "k\na\n", "--require-match left");

    assertEquals(4, result.exit());
    assertThat(result.out(), containsString("would match with --normalize case"));
    assertEquals(
        "joist: --require-match failed: 1 row of left had no match, such as \"A\".\n",
        result.err());
  }

  @Test
  void aJobIsCheckedJoinByJoinAndWritesOnlyItsReport() throws IOException {
    shell
        .write("orders.csv", "order,customer\no1,c1\no2,C2\n")
        .write("customers.csv", "customer,country\nc1,NO \nc2,SE\n")
        .write("countries.csv", "code,name\nNO,Norway\n")
        .write(
            "job.yaml",
            """
            inputs:
              orders: {path: orders.csv}
              customers: {path: customers.csv}
              countries: {path: countries.csv}
            joins:
              - {with: customers, on: customer}
              - {with: countries, on: country=code, how: inner}
            output: {path: out.csv}
            report: page.html
            """);

    Result result = shell.run("run ~/job.yaml --check");

    assertThat(
        result.out(),
        stringContainsInOrder(
            "left join on customer: 2 rows\n",
            "--normalize case, such as \"C2\" and \"c2\".",
            "\n\ninner join on country=code: 0 rows would be written\n",
            "--normalize trim, such as \"NO \" and \"NO\".",
            "1 row of orders+customers had a missing key."));
    assertThat(shell.files(), not(hasItem("out.csv")));
    assertThat(shell.read("page.html"), containsString("<h1>These joins would give 0 rows</h1>"));
  }

  private Result check(String left, String right, String options) throws IOException {
    return shell
        .write("l.csv", left)
        .write("r.csv", right)
        .run("check ~/l.csv ~/r.csv --on k " + options);
  }
}
