package dev.joist.expr;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.format.DuckDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What expressions make of text, and of bad values. {@link RandomExpressionTest} covers what they
 * share with SQL.
 */
class ExpressionTest {
  private static final String KEYS = "k\n1\n2\n3\n";

  @TempDir Path folder;

  private Shell shell() {
    return new Shell(folder);
  }

  private Shell.Result add(String a, String b, String expression, String options)
      throws IOException {
    return shell()
        .join(
            "k;a;b\n1;" + Objects.toString(a, "") + ";" + Objects.toString(b, "") + "\n",
            KEYS,
            "--on k --select k,x " + Objects.toString(options, ""),
            "--add",
            "x = " + expression);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      $1,200.50            | (0.5)      | a + b                               | | 1200.00
      1.200,50             | 2          | a * b + 0.5                         | --decimal-comma | 2401.50
      1.200,50             |            | trim(coalesce(b, a)) * 1            | --decimal-comma | 1200.50
      n/a                  | 2          | coalesce(a, b) * 1                  | --null-value n/a | 2
      1                    | 3          | a / b                               | | 0.333333333333333333
      300                  | 3          | a / b                               | | 100
      -2.675               |            | round(a, 2)                         | | -2.68
      7                    |            | round(a, 2)                         | | 7.00
      9                    | 10         | a < b                               | | true
      9                    | 10         | greatest(a, b)                      | | 10
      1.0                  | 1          | a = b                               | | false
      1.0                  |            | a = 1                               | | true
      9                    |            | a < '10x'                           | | false
      TOP10                | TOP9       | a < b                               | | true
      10.0.0.9             | 10.0.0.10  | a < b                               | | true
      9 Mar 2026           | 2026-10-01 | a < b                               | | true
      31/12/2025           |            | a < '2026-01-01'                    | --date-format dd/MM/yyyy | true
      infinity             | 2026-10-01 | a > b                               | | true
      -infinity            |            | a < 0                               | | true
      2026-03-01 23:59     | 2026-03-01 | a <= b and a between b and b        | | true
      2026-03-01 23:59     | 2026-03-01 | a > b                               | | true
      2026-03-01T23:30-05  |            | cast(a as date)                     | | 2026-03-01
      2026-03-01T23:30-05  |            | day(a)                              | --time-zone UTC | 2
      2026-03-28T12:00Z    |            | a::instant + interval '1 day'       | --time-zone Europe/Paris | 2026-03-29T11:00:00Z
      2026-03-01T10:00Z    | 2026-03-01T11:30+01 | b - a < interval '1 hour'  | | true
      09:30                | 17:00      | date_diff('minute', a, b)           | | 450
      2026-01-31           |            | a + interval '1 month'              | | 2026-02-28T00:00:00
      Yes                  | f          | a and not b                         | | true
      0                    | n/a        | case when a = 0 then 1 else b / a end | | 1
      5                    | n/a        | coalesce(a * 1, b * 1)              | | 5
      20260301             |            | a + 1                               | --type a=date --date-format yyyyMMdd | 2026-03-02
      1500                 |            | a                                   | --type a=epoch-ms | 1970-01-01T00:00:01.500Z
      """)
  void textIsReadAsItIsNeeded(
      String a, String b, String expression, String options, String expected) throws IOException {
    Shell.Result result = add(a, b, expression, options);
    assertEquals(List.of("k,x", "1," + expected), result.lines(), result.err());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      5          | n/a        | a * b                 | | "n/a" in column "b" is not an amount
      5          | abc        | a < b                 | | "abc" in column "b" is not a number, as "5" is
      5          | 0.00       | a / b                 | | division by zero at column "b"
      $5         | €5         | a - b                 | | an amount in $ meets one in €
      09/03/2026 | 10/02/2026 | a < b                 | | --left-date-format 'dd/MM/yyyy' or
      03/13/2026 |            | year(a)               | --date-format dd/MM/yyyy | day and month swapped
      2026-03-02 | 2026-03-01 | a - b                 | | date_diff()
      2026-03-01T10:00Z |     | a > '2026-03-01'      | | --time-zone
      2026-03-01T10:00Z |     | a + interval '1 day'  | | --type NAME=instant
      9223372036854775807 |   | a + 1                 | --type a=integer | is not an integer of 64 bits
      1e308      |            | a * 10                | --type a=float | too large for a float
      2.555      |            | 1                     | --type a=decimal(9,2) | "2.555" in column "a" does not fit decimal(9,2)
      100        |            | 1                     | --type a=decimal(4,2) | does not fit
      2026-03-01 09:30 |      | 1                     | --type a=date | is not just a date
      1772357400000 |         | 1                     | --type a=epoch-s | epoch-ms
      0.1234567891 |          | a * a                 | --output-format parquet | does not fit decimal(38,18)
      x          |            | lpad(a, 2000000000)   | | 16 MiB
      """)
  void aBadValueIsNamedWithItsFileAndLine(
      String a, String b, String expression, String options, String says) throws IOException {
    Shell.Result result = add(a, b, expression, options);
    assertEquals(3, result.exit(), result.err());
    assertThat(result.err(), containsString("l.csv, line 2"));
    assertThat(result.err(), containsString(says));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      a + bb           | The nearest is "b"      | 8
      a = "Oslo"       | 'single quotes'         | 8
      rond(a)          | The nearest is round()  | 4
      sum(a)           | many rows               | 4
      a > 2026-03-01   | needs single quotes     | 8
      a < '1/3/2026'   | needs a pattern         | 8
      1 + true         | this is a boolean       | 8
      date '2026-02-30'| not a date              | 9
      regexp_matches(a, '(?=x)') | RE2           | 22
      a in (select 1)  | no subqueries           | 10
      """)
  void aWrongExpressionIsPointedAt(String expression, String says, int column) throws IOException {
    Shell.Result result = add("1", "2", expression, "");
    assertEquals(2, result.exit());
    assertThat(result.err(), containsString(says));
    assertEquals(
        List.of("  x = " + expression, " ".repeat(2 + column) + "^"),
        result.err().lines().skip(1).toList());
  }

  @Test
  void aPatternTakesLinearTime() throws IOException {
    assertEquals(
        List.of("k,x", "1,false"),
        add("a".repeat(50_000), "", "regexp_matches(a, '^(a+)+b') or a like '%a%a%a%a%a%a%b'", "")
            .lines());
    assertThat(
        add("a".repeat(50_000), "", "regexp_replace(a, 'a*b|a', '', 'g')", "").err(),
        containsString("read it again for each match"));
  }

  @Test
  void aRowThatAFilterLeavesOutCannotBeBad() throws IOException {
    Shell.Result result =
        shell()
            .join(
                "k,a\n1,0\n2,4\n3,\n",
                KEYS,
                "--on k --type a=integer --left-filter a<>0 --left-add x=1/a");
    assertEquals(List.of("k,a,x", "2,4,0.25"), result.lines());
    assertThat(result.err(), containsString("the filter left out 2 rows"));
  }

  @Test
  void aKeyMayBeComputedUnderATitleAndBesideCopiedText() throws IOException {
    Shell.Result result =
        shell()
            .join(
                "Sales, March\n\nref,note,n\nA-1,\"x,y\",2\nA-3,z,\n",
                "k,b\n1,p\n",
                "--on k",
                "--left-add",
                "k = substr(ref, 3)",
                "--left-add",
                "note = note || '\"'",
                "--left-add",
                "m = n * 2");
    assertEquals(
        List.of("ref,note,n,k,m,b", "A-1,\"x,y\"\"\",2,1,4,p", "A-3,\"z\"\"\",,3,,"),
        result.lines(),
        result.err());
    assertThat(result.err(), containsString("\"m\" is null in 1 row"));
  }

  @Test
  void theTypesOfAnOutputDoNotDependOnItsValues() throws Exception {
    for (String row : List.of("1,,,,", "1,1.5,7,2026-03-01,x")) {
      Shell.Result result =
          shell()
              .join(
                  "k,a,n,d,t\n" + row + "\n",
                  KEYS,
                  "--on k --overwrite -o ~/o.parquet --type a=decimal(9,2) --type n=integer --type d=date"
                      + " --add p=a*a --add q=a/2 --add r=round(q,1) --add s=n+1 --add u=d+1 --add v=a>1");
      assertEquals(0, result.exit(), result.err());
      try (DuckDb duck = new DuckDb(folder)) {
        assertEquals(
            List.of(
                "VARCHAR",
                "DECIMAL(9,2)",
                "BIGINT",
                "DATE",
                "VARCHAR",
                "DECIMAL(18,4)",
                "DECIMAL(38,18)",
                "DECIMAL(38,1)",
                "BIGINT",
                "DATE",
                "BOOLEAN"),
            duck.rows("SELECT column_type FROM (DESCRIBE FROM '~/o.parquet')"));
      }
    }
  }

  @Test
  void aTypeThatNoInputHasAColumnForIsRefused() throws IOException {
    assertThat(
        shell().join("k,amount\n1,5\n", KEYS, "--on k --type amont=integer").err(),
        containsString("The nearest is \"amount\""));
  }
}
