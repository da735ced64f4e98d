package dev.joist.report;

import static dev.joist.report.Reports.join;
import static dev.joist.report.Reports.side;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.job.How;
import dev.joist.job.Normalization;
import org.junit.jupiter.api.Test;

class TextReportTest {
  @Test
  void aSummaryIsOneLineAndATableWithThreeExamples() {
    JoinReport join =
        join(
            How.LEFT,
            1_204_311,
            side("orders", 1_204_307, "a ", "b", "c", "d"),
            side("customers", 52_000, "z"));

    assertEquals(
        """
        left join on k: 1,204,311 rows written to out.csv in 3.1 s
                         rows     matched   unmatched
        orders      1,204,311   1,204,307           4   such as "a ", "b", "c"
        customers      52,001      52,000           1
        """,
        Reports.written(join).toText());
  }

  @Test
  void wideAndCombiningCharactersKeepTheColumnsInLine() {
    assertEquals(
        """
        inner join on k: 1 row written to out.csv in 3.1 s
                   rows   matched   unmatched
        注文一覧      1         1           0
        cafe\u0301          1         1           0
        """,
        Reports.written(join(How.INNER, 1, side("注文一覧", 1), side("cafe\u0301", 1))).toText());
  }

  @Test
  void aCheckListsKeysAndThenWhatToTry() {
    assertEquals(
        """
        left join on customer=id: 11,000 rows would be written
                  rows   matched   unmatched   distinct keys   duplicate keys
        left    10,000     7,500       2,500             900              800
        right      800       600         200             799                1

        unmatched keys
          left    "C-1 ", "c-2"
          right   "C-404"

        most frequent keys
          left    "C-7" on 1,000 rows, "C-8" on 250 rows
          right   "C-7" on 2 rows

        2,000 of 2,500 unmatched rows would match with --normalize case, such as "c-2" and "C-2".
        300 of 2,500 unmatched rows would match with --normalize trim, such as "C-1 " and "C-1".
        2,310 of 2,500 unmatched rows would match with --normalize trim,case, such as "c-3 " and "C-3".
        1,000 rows of left matched more than one row, such as "C-7". Take one match with --first-match, or forbid this with --expect m:1.
        40 rows of left had a missing key. Such keys match nothing.

        left: 6 bad rows set aside, 4 rows with a missing key dropped, 3 blank rows skipped.
        left: 1 title row skipped.
        warning: Keys repeat.
        """,
        Reports.full().toText());
  }

  @Test
  void aJoinThatRanAddsOnlyTheGainsOfItsExaminedKeys() {
    JoinReport join =
        join(
            How.LEFT,
            2,
            side("a", 1, "x "),
            side("b", 1, "x"),
            Reports.gain(Normalization.TRIM, 1, "x ", "x"));

    assertEquals(
        """
        left join on k: 2 rows written to out.csv in 3.1 s
            rows   matched   unmatched
        a      2         1           1   such as "x "
        b      2         1           1
        1 of 1 unmatched row would match with --normalize trim, such as "x " and "x".
        """,
        Reports.written(join).toText());
  }

  @Test
  void noControlCharacterReachesTheTerminal() {
    String text = Reports.everywhere("\u001B[2J\u009B\rx").toText();

    assertThat(text, containsString("written to <U+001B>[2J<U+009B>\\rx"));
    assertEquals("", text.replaceAll("[\\P{Cc}\n]", ""));
  }

  @Test
  void aKeyOfSeveralColumnsIsInBrackets() {
    assertEquals("(\"2024\", \"\")", Reports.key("2024", "").toString());
  }

  @Test
  void aLongKeyStillShowsTheSpaceAtItsEnd() {
    assertEquals(
        "\"" + "😀".repeat(45) + "\"...\"" + "😀".repeat(14) + " \"",
        Reports.key("😀".repeat(200) + " ").toString());
    assertThat(Reports.key("x".repeat(60)).toString(), not(containsString("...")));
  }
}
