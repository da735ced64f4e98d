package dev.joist.report;

import static dev.joist.report.Reports.join;
import static dev.joist.report.Reports.side;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.job.How;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HtmlReportTest {
  @Test
  void aCheckIsToldFromTheVerdictToTheCommand() {
    assertThat(
        text(Reports.full()),
        stringContainsInOrder(
            "Joist report 1 warning This join would give 11,000 rows",
            "7,500 of 10,000 rows of orders.csv (75.0%) found a match in customers.csv.",
            "With keys normalized, 2,310 more would.",
            "6 bad rows could not be read",
            "Keys repeat.",
            "Left join on customer=id",
            "6,500 matched one row (65.0%) 1,000 matched several (10.0%) 2,500 unmatched, kept (25.0%)",
            "Unmatched, such as \"C-1 \" \"c-2\"",
            "2,000 of 2,500 unmatched rows would match with --normalize case orders.csv customers.csv \"c-2\" \"C-2\"",
            "40 rows of orders.csv had a missing key.",
            "900 distinct keys, 800 on more than one row \"C-7\" 1,000 \"C-8\" 250 customers.csv",
            "left in/orders.csv 1 10,000 6 4 0 0 3",
            "6 bad rows of orders.csv set aside: the first 1 in/orders.csv, line 9: 4 fields",
            "1 title row skipped.",
            "joist check in/orders.csv in/customers.csv --on customer=id"));
  }

  @Test
  void aFailedCheckComesBeforeAllElse() {
    assertThat(
        text(Reports.full("--expect failed: see \"C-7\".")),
        startsWith(
            "Joist report Check failed A check failed, and no result was written --expect failed: see \"C-7\". 7,500 of"));
  }

  @Test
  void aCleanJoinHasNoEmptySections() {
    String text = text(Reports.written(join(How.INNER, 2, side("a", 2), side("b", 2))));

    assertThat(text, startsWith("Joist report No warnings 2 rows written to out.csv"));
    for (String heading :
        List.of("Unmatched,", "What to try", "Most frequent", "Command", "Join 1")) {
      assertThat(text, not(containsString(heading)));
    }
  }

  @Test
  void eachJoinOfAChainHasItsSection() {
    Report chain =
        Reports.written(
            join(How.INNER, 2, side("a", 2, "x"), side("b", 2)),
            join(How.FULL, 3, side("a+b", 2), side("c", 2, "y")));

    assertThat(
        text(chain),
        stringContainsInOrder(
            "Join 1 of 2 Inner join on k 2 rows",
            "Join 2 of 2 Full join on k 3 rows",
            "a+b left side"));
  }

  @ParameterizedTest
  @CsvSource({
    "LEFT,kept,left out",
    "INNER,left out,left out",
    "RIGHT,left out,kept",
    "FULL,kept,kept",
    "SEMI,left out,left out",
    "ANTI,kept,left out"
  })
  void theFateOfUnmatchedRowsFollowsTheKindOfJoin(How how, String left, String right) {
    String text = text(Reports.written(join(how, 1, side("a", 1, "x"), side("b", 1, "y"))));

    assertEquals(List.of(left, right), found("unmatched, (kept|left out)", text));
  }

  @Test
  void barsAreAsLongAsTheirShares() {
    assertEquals(
        List.of("65.00", "10.00", "25.00", "1.25", "73.75", "25.00", "100.00", "25.00", "100.00"),
        found("style=\"width: ([^%]*)%", Reports.full().toHtml()));
  }

  @Test
  void emptyInputsDrawNoBars() {
    Report empty = Reports.written(join(How.LEFT, 0, side("a", 0), side("b", 0)));

    assertEquals(List.of(), found("style=\"width: ([^%]*)%", empty.toHtml()));
    assertThat(text(empty), containsString("0 of 0 rows of a (0%)"));
  }

  @ParameterizedTest
  @CsvSource({
    "x/a.csv,x/b.csv,a.csv",
    "old/a.csv,new/a.csv,left",
    "-,b.csv,left",
    "x/*.csv,b.csv,left",
    "parts/,b.csv,left"
  })
  void aSideIsCalledByItsFileWhereThatTellsItApart(String left, String right, String label) {
    Report report =
        new Report(
            Report.Status.OK,
            true,
            "-",
            1,
            0,
            List.of(),
            Map.of("left", Reports.input(1, left), "right", Reports.input(1, right)),
            List.of(join(How.LEFT, 1, side("left", 1), side("right", 1))),
            List.of(),
            List.of(),
            Reports.STARTED,
            1,
            null,
            null,
            null,
            Map.of(),
            List.of());

    assertThat(text(report), containsString("1 of 1 row of " + label + " (100%)"));
  }

  @Test
  void usersTextAddsNoMarkup() {
    String tags = "(<[^>]*>)";

    assertEquals(
        found(tags, Reports.everywhere("plain").toHtml()),
        found(tags, Reports.everywhere("</title></style><script>a()</script><!--").toHtml()));
  }

  @Test
  void usersTextIsNotTakenForATemplate() {
    assertThat(text(Reports.everywhere("{{headline}}")), containsString("written to {{headline}}"));
  }

  @Test
  void invisibleCharactersAreSpelledOutEverywhere() {
    String text = text(Reports.everywhere("a\u202E\u001B\u00A0z"));

    assertEquals(
        List.of("<U+202E><U+001B><U+00A0>"),
        found("(?s)a([^a-z ]+)z", text).stream().distinct().toList());
  }

  @Test
  void keysAndOptionsInASentenceAreSetAsCode() {
    assertEquals(
        List.of(
            new Sentence.Piece("a--b has ", "\"x\\\" --y\""),
            new Sentence.Piece(": use ", "--expect m:1"),
            new Sentence.Piece(".", "")),
        Sentence.of("a--b has \"x\\\" --y\": use --expect m:1.").pieces());
  }

  private static List<String> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }

  /** The page's body without its tags, on one line. */
  private static String text(Report report) {
    String html = report.toHtml();
    String bare =
        html.substring(html.indexOf("<body>")).replaceAll("<[^>]*>", "").replaceAll("\\s+", " ");
    return Pattern.compile("&#(\\d+);")
        .matcher(bare.strip())
        .replaceAll(HtmlReportTest::character)
        .replace("&quot;", "\"")
        .replace("&lt;", "<")
        .replace("&gt;", ">");
  }

  private static String character(MatchResult reference) {
    return Character.toString(Integer.parseInt(reference.group(1)));
  }
}
