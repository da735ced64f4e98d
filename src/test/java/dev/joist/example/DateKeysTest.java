package dev.joist.example;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateKeysTest extends Examples {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "join --on d --rejects ~/bad.csv",
        "join --as-of d>=d --rejects ~/bad.csv",
        "check --on d"
      })
  void aDateWithDayAndMonthSwappedEndsTheRun(String command) throws IOException {
    shell.write("l.csv", "d\n01/09/2026\n13/11/2026\n").write("r.csv", "d\n2026-01-09\n");

    assertBadData(
        "l.csv, line 3: \"13/11/2026\" in column \"d\" fits MM/dd/yyyy only with day and month swapped, so other rows may be misread."
            + " If all that input's dates are written so, use --left-date-format 'dd/MM/yyyy'. If they are mixed, export them again in one form.",
        shell.run(command + " ~/l.csv ~/r.csv --left-date-format MM/dd/yyyy"));
  }

  @Test
  void anIdBesideACompactDateIsNoSwappedDate() throws IOException {
    assertOutput(
        "b\nx\n",
        shell.join(
            "id,d\n20241301,20240301\n",
            "id,d,b\n20241301,2024-03-01,x\n",
            "--on id,d --left-date-format yyyyMMdd --select b"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.3.2024/23:30   | 1.3.2024/1:00   | dd.MM.yyyy/HH:mm |
          2024030123       | 2024030101      | yyyyMMddHH       |
          1.3.2024/22+00   | 1.3.2024/23+00  | dd.MM.yyyy/HHX   | --time-zone Europe/Paris
          1.3.2024         | 2.3.2024        | dd.MM.yyyy       |
          """)
  void keysKeepTheirTimeIfBothPatternsNameOne(
      String same, String other, String pattern, String options) throws IOException {
    String left = pattern.endsWith("mm") ? "01/03/2024 23:30" : "01/03/2024 23:00";

    assertOutput(
        "b\nsame\n",
        shell.join(
            "k\n" + left + "\n",
            "k,b\n" + other + ",other\n" + same + ",same\n",
            "--on k --select b --right-date-format "
                + pattern
                + (options == null ? "" : " " + options),
            "--left-date-format",
            "dd/MM/yyyy HH:mm"));
  }

  @Test
  void timesWithAndWithoutAZoneNeedOneToBeGiven() throws IOException {
    Shell.Result result =
        read("k\n1\n", "--left-date-format yyyyMMddHH --right-date-format yyyyMMddHHX");

    assertEquals(2, result.exit());
    assertSays("--time-zone", result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          01/03/2024;25/03/2024 | 2024-03-01 | Use --left-date-format 'dd/MM/yyyy'.
          01/03/2024            | 20240301   | Use --left-date-format 'MM/dd/yyyy' or --left-date-format 'dd/MM/yyyy', and --right-date-format 'yyyyMMdd'.
          2024-03-01            | 2024-03-01T10:00:00 | Use --right-date-format "yyyy-MM-dd'T'HH:mm:ss".
          3/25/2024             | 03/25/2024 | Use --left-date-format 'MM/dd/yyyy', and --right-date-format 'MM/dd/yyyy'.
          """)
  void aCheckNamesThePatternsOfDatesThatAreSpelledDifferently(
      String left, String right, String advice) throws IOException {
    assertThat(check(left, right, ""), containsString(advice));
  }

  @Test
  void aCheckAdvisesNoPatternWhereDatesMissForOtherReasons() throws IOException {
    assertThat(check("01/03/2024;25/03/2024", "02/03/2024", ""), not(containsString("spell")));
    assertThat(
        check("01/03/2024", "2024-03-02", "--left-date-format dd/MM/yyyy"),
        not(containsString("spell")));
  }

  @Test
  void aCheckOfAJoinOnOrderFindsSpacesAndCase() throws IOException {
    shell.write("l.csv", "k,t\nTea ,5\ncocoa,5\ntea,0\n").write("r.csv", "k,s\ntea,1\n");

    assertThat(
        shell.run("check ~/l.csv ~/r.csv --on k --as-of t>=s").out(),
        containsString("1 of 3 unmatched rows would find their key with --normalize trim,case"));
  }

  private String check(String left, String right, String options) throws IOException {
    return shell
        .write("l.csv", "k\n" + left.replace(';', '\n') + "\n")
        .write("r.csv", "k\n" + right + "\n")
        .run("check ~/l.csv ~/r.csv --on k " + options)
        .out();
  }
}
