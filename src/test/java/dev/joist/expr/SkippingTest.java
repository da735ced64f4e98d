package dev.joist.expr;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.format.DuckDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Filters skip partition folders and row groups, and never a row that they would take. */
class SkippingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      n >= 6144                                   | 3
      n > 6143.5 or 2047 >= n                     | 2
      n between 2047 and 2048                     | 2
      n in (1, 8000) and s <> 'x'                 | 2
      amount < -4000                              | 3
      wide = 5.5                                  | 3
      d < '2000-01-02'                            | 3
      ts <= '2020-03-26'                          | 2
      ts > timestamp '2020-03-26 09:00' - interval '2 hours' | 1
      s = 's02500'                                | 3
      digits > '9'                                | 0
      f > 9000                                    | 0
      not n < 5                                   | 0
      n < 0                                       | 4
      """)
  void aRowGroupIsSkippedOnlyIfItsBoundsRuleItOut(String filter, int skipped) throws Exception {
    Shell shell = new Shell(folder).write("r.csv", "k\n1\n");
    try (DuckDb duck = new DuckDb(folder)) {
      duck.run(
          """
          CREATE TABLE t AS SELECT 1 AS k, n, (n - 4100.25)::DECIMAL(9,2) AS amount, (n / 2)::DECIMAL(30,1) AS wide, DATE '2000-01-01' + n::INT AS d,
            TIMESTAMP '2020-01-01' + to_hours(n) AS ts, 's' || lpad(n::VARCHAR, 5, '0') AS s, (10 + n)::VARCHAR AS digits, if(n = 9, 'NaN'::DOUBLE, n) AS f FROM range(8192) r(n);
          COPY t TO '~/t.parquet' (ROW_GROUP_SIZE 2048); COPY t TO '~/t.csv'""");
    }

    Shell.Result result =
        shell.run(
            "join ~/t.parquet ~/r.csv --on k --select n --report ~/r.json",
            "--left-filter",
            filter);

    assertEquals(
        shell
            .run("join ~/t.csv ~/r.csv --on k --select n --type f=float", "--left-filter", filter)
            .lines(),
        result.lines(),
        result.err());
    assertThat(
        shell.read("r.json"), containsString("\"filtered\" : " + (8193 - result.lines().size())));
    assertThat(
        shell.run("explain ~/t.parquet ~/r.csv --on k", "--left-filter", filter).out(),
        containsString(
            skipped == 0
                ? "Skipping by the filter: not applied"
                : "statistics rule out " + skipped + " row group"));
  }

  @Test
  void aPartitionIsSkippedByWhatItsFoldersSay() throws IOException {
    Shell shell =
        new Shell(folder)
            .write("r.csv", "k\n1\n")
            .write("in/m=9/a.csv", "k,v\n1,ragged,row\n")
            .write("in/m=10/a.csv", "k,v\n1,5\n1,0\n");
    String join = " ~/in ~/r.csv --on k --type m=integer";

    assertEquals(
        List.of("k,v,m", "1,5,10"),
        shell.run("join" + join, "--left-filter", "v > 0 and m > 9").lines());
    assertThat(
        shell.run("explain" + join, "--left-filter", "m > 9").out(),
        containsString("partition folders rule out 1 file"));
    assertEquals(3, shell.run("join" + join, "--left-filter", "v > 0 or m > 9").exit());
  }
}
