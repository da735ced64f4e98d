package dev.joist.reconcile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import dev.joist.format.DuckDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AggregateTest extends Examples {
  private static final String KEYS = "k\n1\n2\n";

  private Shell.Result totals(String right, String options, String... calls) throws IOException {
    return shell.join(
        KEYS,
        right,
        ("--on k " + options).strip(),
        Stream.of(calls).flatMap(call -> Stream.of("--aggregate", call)).toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"auto", "shuffle --keep-order", "cogroup --keep-order", "auto --and left.k<>0"})
  void sumsAreExactAndTextsAreComparedByWhatTheySpell(String strategy) throws IOException {
    assertOutput(
        "k,s,a,lo,hi,d\n1,18000000000000000019.50,4500000000000000004.875,9.5,9000000000000000000,2026-10-01\n2,,,,,\n",
        totals(
            "k,v,day\n1,9000000000000000000,2026-09-30\n1,9000000000000000000,2026-10-01\n1,10.00,\n1,9.5,\n1,,\n",
            "--strategy " + strategy,
            "s = sum(v)",
            "a = avg(v)",
            "lo = min(v)",
            "hi = max(v)",
            "d = max(day)"));
  }

  @Test
  void aRowWithNoMatchCountsZeroInEveryFormatAndFillAppliesToTheRest() throws IOException {
    assertOutput(
        "{\"k\":\"1\",\"n\":1,\"s\":2.5,\"m\":\"both\"}\n{\"k\":\"2\",\"n\":0,\"s\":null,\"m\":\"left_only\"}\n",
        totals(
            "k,v\n1,2.5\n", "--output-format jsonl --indicator m", "n = count(*)", "s = sum(v)"));
    assertOutput(
        "k,n,s\n1,1,2.5\n2,0,-\n",
        totals("k,v\n1,2.5\n", "--fill -", "n = count(*)", "s = sum(v)"));
  }

  @Test
  void typedValuesGiveTypedTotals(@TempDir Path folder) throws Exception {
    try (DuckDb duck = new DuckDb(folder)) {
      Shell shell = new Shell(folder);
      duck.run(
          "COPY (FROM (VALUES (1, 2147483647, 0.1::DOUBLE, 1.5::DECIMAL(2,1)), (1, 1, 0.2, 9.9)) t(k, i, f, d)) TO '~/r.parquet'");
      shell.write("l.csv", KEYS);

      assertEquals(
          0,
          shell
              .run(
                  "join ~/l.csv ~/r.parquet --on k -o ~/out.parquet --aggregate n=count(*) --aggregate i=sum(i) --aggregate f=sum(f) --aggregate d=sum(d) --aggregate m=max(d)")
              .exit());

      assertOutput(
          "k,n,i,f,d,m\n1,2,2147483648,0.3,11.4,9.9\n2,0,,,,\n",
          shell.run("join ~/out.parquet ~/l.csv --on k --how semi"));
      assertEquals(
          List.of(List.of("BIGINT DECIMAL(38,0) DOUBLE DECIMAL(38,1) DECIMAL(2,1)")),
          duck.values(
              "SELECT concat_ws(' ', typeof(n), typeof(i), typeof(f), typeof(d), typeof(m)) FROM '~/out.parquet' LIMIT 1"));
    }
  }

  @Test
  void totalsCanBeComputedOnAndFiltered() throws IOException {
    assertOutput(
        "k,n,mean\n1,3,0.67\n",
        totals(
            "k,v\n1,1\n1,1\n1,0\n",
            "--add mean=round(mean,2) --filter n>0",
            "n = count(*)",
            "mean = avg(v)"));
  }

  @Test
  void aBadValueNamesItsLineOrIsSetAside() throws IOException {
    String right = "k,v\n1,2\n1,two\n1,3\n";

    assertSays(
        "r.csv, line 3, of input right: \"two\" in column \"v\" is not an amount",
        totals(right, "", "s = sum(v)"));
    assertOutput(
        "k,n,s\n1,2,5\n2,0,\n", totals(right, "--rejects ~/bad.csv", "n = count(*)", "s = sum(v)"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      sum(v) | $5       | €4      | meets an amount in €, where another match of the same row has one in $
      max(v) | 5        | n/a     | meets text, where another match of the same row has a number
      min(v) | 10.0.0.1 | 12:30   | meets a time of day, where another match of the same row has an IP address
      """)
  void valuesThatHaveNoCommonOrderOrSumEndTheRunHoweverTheyAreSplit(
      String call, String one, String other, String reason) throws IOException {
    String right = "k,v\n1," + one + "\n" + "2,\n".repeat(40) + "1," + other + "\n";
    for (String options : List.of("", "--split-size 30 --rejects ~/bad.csv")) {
      Shell.Result result = totals(right, options, "x = " + call);

      assertEquals(3, result.exit());
      assertSays(reason, result);
    }
  }

  @Test
  void theRightsRowsAreCountedWrittenAndAddedUpAsInAnyJoin() throws IOException {
    String right = "k,v\n1,2\n1,3\n7,4\n7,5\n,6\n";

    assertSays("right      5         2           3", totals(right, "", "n = count(*)"));
    assertSays(
        "right: v      20         5          15",
        totals(right, "--sum v --right-unmatched ~/open.csv", "n = count(*)"));
    assertEquals("k,v\n7,4\n7,5\n,6\n", shell.read("open.csv"));
  }

  @Test
  void aLaterJoinCanMatchOnATotal() throws IOException {
    shell
        .write("l.csv", KEYS)
        .write("r.csv", "k\n1\n1\n")
        .write("w.csv", "n,word\n0,none\n2,two\n")
        .write(
            "job.yaml",
            """
        inputs: {l: {path: l.csv}, r: {path: r.csv}, w: {path: w.csv}}
        joins:
          - {with: r, on: k, aggregate: n = count(*)}
          - {with: w, on: n}
        """);

    assertOutput("k,n,word\n1,2,two\n2,0,none\n", shell.run("run ~/job.yaml"));
    assertOutput(
        "k,n,word\n1,2,two\n2,0,none\n",
        shell.run("run ~/job.yaml --strategy shuffle --keep-order"));
  }

  @Test
  void aPairInTwoCurrenciesIsRefusedAlthoughItIsNotWritten() throws IOException {
    assertSays(
        "different currencies",
        shell.join("k\n$5\n", "k\n5\n€5\n", "--on k --normalize amount --aggregate n=count(*)"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --aggregate x=round(sum(v),2)               | use --add
      --aggregate x=sum(v)+1                      | use --add
      --aggregate x=v                             | just one call
      --aggregate k=count(*)                      | there is a column "k" already
      --aggregate x=sum(w)                        | "w"
      --aggregate x=count(*) --how full           | needs --how left or inner
      --aggregate x=count(*) --prefer v           | which takes one
      --add x=sum(v)                              | use --aggregate
      """)
  void aWrongRequestSaysWhatToDo(String options, String advice) throws IOException {
    Shell.Result result = shell.join(KEYS, "k,v\n1,2\n", "--on k " + options);

    assertEquals(2, result.exit());
    assertSays(advice, result);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--type v=decimal(9,2) --aggregate s=sum(v)",
        "--right-add n=v-0 --aggregate m=max(n)",
        "--type v=decimal(9,2) --prefer v"
      })
  void aTypeDoesNotHideTwoCurrencies(String options) throws IOException {
    Shell.Result result = totals("k,v\n1,$5\n1,€4\n", options);

    assertEquals(3, result.exit());
    assertSays("meets amounts in $ and €", result);
    assertEquals(0, totals("k,v\n1,$5\n1,$4\n", options).exit());
  }

  @Test
  void amountsInTwoCurrenciesMayBeCountedOrConverted() throws IOException {
    assertOutput(
        "k,n,s\n1,2,13.00\n2,0,\n",
        totals(
            "k,v,rate\n1,$5,1\n1,€4,2\n",
            "--type v=decimal(9,2)",
            "n = count(distinct v)",
            "s = sum(v * rate)"));
  }

  @Test
  void aClashBetweenTasksNamesItsKey() throws IOException {
    assertSays(
        "Among the right's rows with the key \"1\"",
        totals("k,v\n1,$5\n" + "2,\n".repeat(40) + "1,€4\n", "--split-size 30", "s = sum(v)"));
  }

  @Test
  void theLimitOnRowsIsForThoseThatPassTheFilter() throws IOException {
    String right = "k,v\n1,1\n2,1\n2,1\n";

    assertOutput("k,n\n2,2\n", totals(right, "--filter n>1 --max-output-rows 1", "n = count(*)"));
    Shell.Result over = totals(right, "--filter k=2 --max-output-rows 1");
    assertEquals(4, over.exit());
    assertSays("would give 2 rows, more than --max-output-rows 1", over);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 1024})
  void keysThatAreNumbersKeepTheirOwnTotalsHoweverTheyCrowd(int step) throws IOException {
    StringBuilder right = new StringBuilder("k\n");
    StringBuilder keys = new StringBuilder("k\n");
    StringBuilder expected = new StringBuilder("k,n\n");
    for (int number = 0; number < 3_000; number++) {
      for (String key : List.of("" + number * step, "0" + number * step, "k" + number)) {
        int rows = 1 + (number + key.length()) % 3;
        right.append((key + "\n").repeat(rows));
        keys.append(key + "\n");
        expected.append(key + "," + rows + "\n");
      }
    }
    assertOutput(
        expected.toString(),
        shell.join(
            keys.toString(), right.toString(), "--on k --keep-order --aggregate n=count(*)"));
  }
}
