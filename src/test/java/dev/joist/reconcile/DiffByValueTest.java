package dev.joist.reconcile;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.joist.cli.Shell;
import dev.joist.format.DuckDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text that meets a typed column is read as that type. */
@Tag("slow")
class DiffByValueTest {
  @TempDir Path folder;

  private Shell typed(String sql, String text) throws Exception {
    try (DuckDb duck = new DuckDb(folder)) {
      duck.run("COPY (SELECT 1 AS k, " + sql + " AS v) TO '~/l.parquet'");
    }
    return new Shell(folder).write("r.csv", "k,v\n1,\"" + text.replace("\"", "\"\"") + "\"\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      true                                  | t                          | f
      2134                                  | 2,134.0                    | 02134
      1.5::DECIMAL(9,2)                     | 1.5                        | 1.501
      0.1::FLOAT                            | 1e-1                       | 0.11
      'NaN'::DOUBLE                         | nan                        | n/a
      DATE '2026-03-01'                     | 2026-03-01 00:00:00        | 2026-03-01 00:00:01
      TIMESTAMP '2026-03-01 09:30:00.5'     | 2026-03-01 09:30:00.5      | 2026-03-01 09:30:00.51
      TIMESTAMPTZ '2026-03-01 09:30:00+00'  | 2026-03-01 15:00:00+05:30  | 2026-03-01 09:30:00+01
      TIMESTAMPTZ '1900-01-01 00:00:00+00'  | 1900-01-01 00:09:21+00:09:21 | infinity
      TIME '09:30:00.25'                    | 09:30:00.25                | 09:30
      INTERVAL '14 months 3 days 90 minutes'| 1 year 2 mons 3 days 01:30:00 | 1 year 2 mons 3 days
      'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::UUID | A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11 | a0eebc99
      '\\xE9A'::BLOB                        | \\xe941                    | \\xe942
      '{"a":[1.0],"b":null}'::JSON          | {"b": null, "a": [1]}      | {"a": ["1"], "b": null}
      [1.5, NULL]                           | {1.50,NULL}                | {1.5}
      ['a b', 'NULL', NULL, 'q"', '']       | {"a b","NULL",NULL,"q\\"",""} | {"a b",NULL,NULL,"q\\"",""}
      [[true], [false]]                     | {{t},{f}}                  | {{t},{t}}
      []::INT[]                             | {}                         | {NULL}
      [TIMESTAMP '2026-03-01 09:30:00']     | {"2026-03-01 09:30:00"}    | {2026-03-01}
      {'a': 1, 'b': 'x "y', 'c': NULL::INT} | (1,"x ""y",)               | (1,"x ""y",0)
      """)
  void anotherSpellingIsTheSameAndAnotherValueIsNot(String sql, String same, String other)
      throws Exception {
    for (String command :
        List.of(
            "diff ~/l.parquet ~/r.csv --on k --require-same",
            "diff ~/r.csv ~/l.parquet --require-same")) {
      Shell.Result result = typed(sql, same).run(command);
      assertEquals(0, result.exit(), command + result.err());
      assertEquals(4, typed(sql, other).run(command).exit(), command);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      TIMESTAMP '2026-03-01 09:30:00'      | 2026-03-01 09:30  |                          | 1
      TIMESTAMP '2026-03-01 09:30:00'      | 2026-03-01 09:30  | --normalize case,punctuation | 1
      TIMESTAMPTZ '2026-03-01 09:30:00+00' | 2026-03-01 10:30  | --time-zone Europe/Paris | 1
      DATE '2026-03-01'                    | 1 Mar 2026        |                          | 1
      DATE '2026-03-01'                    | soon              |                          | 0
      true                                 | Y                 |                          | 1
      7                                    | 007               |                          | 0
      """)
  void aKeyIsReadAsTheOtherSidesDateTimeOrBoolean(
      String sql, String text, String options, int matches) throws Exception {
    Shell.Result result =
        typed(sql, text)
            .run("join ~/r.csv ~/l.parquet --on v --how inner " + Objects.toString(options, ""));
    assertEquals(1 + matches, result.lines().size(), result.err());
  }

  @Test
  void aKeyWithNoZoneIsNotSetAgainstAnInstant() throws Exception {
    assertThat(
        typed("TIMESTAMPTZ '2026-03-01 09:30:00+00'", "2026-03-01 09:30")
            .run("join ~/r.csv ~/l.parquet --on v")
            .err(),
        containsString("line 2: \"2026-03-01 09:30\" in column \"v\" has no zone"));
  }

  private Shell.Result texts(String before, String after, String options) throws IOException {
    return new Shell(folder)
        .write("l.csv", "k;v\n1;" + before + "\n")
        .write("r.csv", "k;v\n1;" + after + "\n")
        .run("diff ~/l.csv ~/r.csv --on k --require-same " + options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      100   | 110   | --tolerance v=10%  | 0
      100   | 111   | --tolerance v=10%  | 4
      02134 | 2134  | --tolerance 1      | 4
      09    | 10    | --tolerance v=1    | 0
      $5    | €5    | --tolerance 1      | 4
      09:30 | 09:31 | --tolerance 1 --tolerance 1m | 0
      2026-03-01 09:30Z | 2026-03-01 09:30 | --tolerance 1d | 4
      01/03/2026 | 2026-03-01 09:30 | --left-date-format dd/MM/yyyy | 4
      1     | 2     | --tolerance 1 --tolerance 2 | 2
      """)
  void aToleranceHidesNoMoreThanItSays(String before, String after, String options, int exit)
      throws IOException {
    assertEquals(exit, texts(before, after, options).exit());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "a|a |--normalize v=trim",
        "a|A|--normalize v=case",
        "2|2.0|--tolerance v=0",
        "0.3|0.30000000000000004|--tolerance v=0.0001%",
        "t|True|--type v=boolean",
        "2026-03-01 09:30:00|2026-03-01T09:30:00|--tolerance v=0s",
        "2026-03-01 09:30:00.123456|2026-03-01 09:30:00.123|--tolerance v=1ms",
        "02/03/2026|2026-03-02|--left-date-format 'dd/MM/yyyy'"
      })
  void theSummaryNamesAnOptionThatRemovesTheChanges(String before, String after, String option)
      throws IOException {
    assertThat(texts(before, after, "").err(), containsString("would go with " + option + "."));
    assertEquals(0, texts(before, after, option.replace("'", "")).exit());
  }

  @ParameterizedTest
  @CsvSource({"02134,2134", "123456.78,123456.79", "a,b"})
  void aRealChangeGetsNoSuchAdvice(String before, String after) throws IOException {
    assertFalse(texts(before, after, "").err().contains("would go with"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    1.250      | --left-decimal-comma                                           | 0
    1.250      | --left-decimal-comma --tolerance v=0.01                        | 4
    1.250      | --right-decimal-comma --normalize v=amount                     | 4
    1.250      | --decimal-comma --tolerance v=0.01                             | 0
    1.250      | --left-decimal-comma --right-type v=decimal(9,3)               | 4
    1.250      | --left-decimal-comma --tolerance v=2000                        | 0
    n/a        | --left-decimal-comma --tolerance v=0.01                        | 0
    02/03/2026 | --left-date-format dd/MM/yyyy --right-date-format MM/dd/yyyy   | 4
    03/03/2026 | --left-date-format dd/MM/yyyy --right-date-format MM/dd/yyyy   | 0
    2026-03-02 | --left-date-format dd/MM/yyyy                                  | 0
    """)
  void oneTextIsTwoValuesIfTheSidesReadItDifferently(String text, String options, int exit)
      throws IOException {
    Shell.Result result =
        new Shell(folder)
            .write("t.csv", "k,v,w\n1," + text + ",\n")
            .run("diff ~/t.csv ~/t.csv --on k --require-same " + options);
    assertEquals(exit, result.exit(), result.err());
  }

  @Test
  void anExpressionReadsEachValueAsItsOwnSideDoesAndNamesItsRow() throws IOException {
    Shell shell =
        new Shell(folder).write("l.csv", "k;v\n1;1,125\n").write("r.csv", "k,v\n2,0\n1,2.125\n");
    String diff =
        "diff ~/l.csv ~/r.csv --on k --left-decimal-comma --add gap=new-old --select k,gap";
    assertEquals(List.of("k,gap", "1,1.000", "2,"), shell.run(diff).lines());
    assertThat(
        shell.write("r.csv", "k,v\n2,0\n1,n/a\n").run(diff).err(),
        containsString("r.csv, line 3, of input right"));
  }

  @Test
  void anExpressionThatFailsNeverTurnsAChangeIntoAnAddedRow() throws IOException {
    Shell shell =
        new Shell(folder).write("l.csv", "k,v,s\n1,10,a\n").write("r.csv", "k,v,s\n1,99,b\n");
    String diff = "diff ~/l.csv ~/r.csv --on k --rejects ~/bad.csv --select k,gap --add";
    Shell.Result refused = shell.run(diff, "gap = new - old");
    assertEquals(3, refused.exit());
    assertThat(refused.err(), containsString("A diff sets no row aside for this."));
    assertEquals(
        List.of("k,gap", "1,89", "1,"),
        shell.run(diff, "gap = case when \"column\" = 'v' then new - old end").lines());
  }
}
