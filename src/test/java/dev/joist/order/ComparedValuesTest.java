package dev.joist.order;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparedValuesTest extends Examples {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --as-of t>=s             | -infinity,low 2020-01-01,low 2024-01-02,mid infinity,high
          --as-of t~s              | -infinity,low 2020-01-01,mid 2024-01-02,mid infinity,high
          --as-of t>=s --within 2d | -infinity,low 2020-01-01, 2024-01-02,mid infinity,high
          --near t=s:2d --pair     | -infinity,low 2020-01-01, 2024-01-02,mid infinity,high
          --between t=s..<e        | -infinity,low 2020-01-01,low 2024-01-02,mid infinity,high
          """)
  void infinitiesSortFirstAndLastAndAreNearOnlyThemselves(String options, String rows)
      throws IOException {
    assertLinesInAnyOrder(
        "t,b\n" + rows.replace(' ', '\n'),
        shell.join(
            "t\n-infinity\n2020-01-01\n2024-01-02\ninfinity\n",
            "s,e,b\ninfinity,,high\n-infinity,2024-01-01,low\n2024-01-01,Infinity,mid\n",
            options + " --select t,b"));
  }

  @Test
  void anInfinityIsBeyondTheLargestNumber() throws IOException {
    assertOutput(
        "b\nend\n",
        shell.join("t\n9e999\n", "s,b\n1e999,big\ninf,end\n", "--as-of t<=s --select b"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-03-31       | 2024-03-31T23:59:59.999999999 | 2024-04-01 | --strategy cogroup
          31.03.2024       | 2024-03-31T10:00  | 2024-04-01T00:00  | --date-format dd.MM.yyyy
          2024-03-31       | 2024-03-31T21:59Z | 2024-03-31T22:00Z | --time-zone Europe/Paris
          2024-03-31T00:00 | 2024-03-31        | 2024-03-31T00:01  | --strategy shuffle
          """)
  void aRangeThatEndsOnABareDateHoldsThatWholeDay(
      String end, String last, String beyond, String options) throws IOException {
    assertLinesInAnyOrder(
        "a,b\nlast,March\nbeyond,\n",
        shell.join(
            "t,a\n" + last + ",last\n" + beyond + ",beyond\n",
            "s,e,b\n2024-03-01," + end + ",March\n",
            "--between t=s..e --select a,b " + options));
  }

  @Test
  void aTimeThatTheClocksShowedTwiceIsABadRow() throws IOException {
    Shell.Result result =
        shell.join(
            "t\n2024-10-27 01:59\n2024-10-27 02:30\n",
            "s\n2024-10-27T00:45Z\n",
            "--as-of t>=s --time-zone Europe/Paris");

    assertEquals(3, result.exit());
    assertSays("line 3: the clocks of Europe/Paris showed 2024-10-27T02:30 twice", result);
  }

  @Test
  void datesWithOneReadingNeedNoOption() throws IOException {
    assertOutput(
        "b\nMarch\nFebruary\n",
        shell.join(
            "t\n2024/03/31 10:15:00\n9 Feb 2024\n",
            "s,e,b\n1 Mar 2024,31 Mar 2024,March\n2024/2/1,2024/2/29,February\n",
            "--between t=s..e --select b"));
  }

  @Test
  void aDateWithTwoReadingsOffersBothPatterns() throws IOException {
    assertBadData(
        "r.csv, line 2: \"09/03/2024\" in column \"s\" can be read as more than one date. Use"
            + " --right-date-format 'dd/MM/yyyy' or --right-date-format 'MM/dd/yyyy'.",
        shell.join("t\n2024-01-01\n", "s\n09/03/2024\n", "--as-of t>=s"));
  }
}
