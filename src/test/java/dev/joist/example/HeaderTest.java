package dev.joist.example;

import dev.joist.cli.Shell;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderTest extends Examples {
  private static final String JOINED = "k,a,name\n1,x,one\n";
  private static final String USE_SKIP =
      " If that line is the header, use --left-skip 1 (or --skip 1, which is for both inputs).";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k\ta\n1\tx\n",
        "k;a\r\n1;x\r\n",
        "k|a\r1|x",
        "k   a\n 1\tx \n",
        "k, a\n1, \"x\"\n",
        "\uFEFF\" k \",a ,,\n1,x,,,\n",
        "sep=;\nk;a\n1;x\n"
      })
  void theHeaderShowsTheDelimiter(String text) throws IOException {
    assertOutput(JOINED, read(text, ""));
  }

  @Test
  void theDelimiterThatGivesMostColumnsWinsAndACommaWinsATie() throws IOException {
    assertOutput("k,a,\"b,k\",name\n1,x,\"2,5\",one\n", read("k;a;b,k\n1;x;2,5\n", ""));
    assertOutput("k,a;k,name\n1,x;2,one\n", read("k,a;k\n1,x;2\n", ""));
  }

  @Test
  void aSpaceAfterOnlySomeDelimitersOfTheHeaderStaysInTheValues() throws IOException {
    assertOutput("k,a,b,name\n1, x, y,one\n", read("k, a,b\n1, x, y\n", ""));
  }

  @Test
  void titlesAndBlankRowsAreSkippedAndMentioned() throws IOException {
    Shell.Result result = read("Sales 2024,\n\nk,a\n  \n1,x\n,\n", "");

    assertOutput(JOINED, result);
    assertSays("left: 1 title row above the header skipped, in l.csv.", result);
    assertSays("left: 3 blank rows skipped.", result);
  }

  @Test
  void aRowAboveTheHeaderThatIsAsWideIsNotTakenForATitle() throws IOException {
    assertWrongRequest(
        "l.csv has the key columns on line 2, but a row above it is as wide, so it may be no title."
            + USE_SKIP,
        read("made,today\nk,a\n1,x\n", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"K\nk;a\n1;x\n", "K\nk,a\n1,x\n", "K,\nk,a\n1,\n"})
  void aTitleThatIsNamedLikeTheKeyIsNotTakenForTheHeader(String text) throws IOException {
    assertWrongRequest(
        "l.csv has the key columns on line 2, but line 1 could be a header of one column."
            + USE_SKIP,
        read(text, ""));
  }

  @Test
  void aTitleNamedLikeTheKeyIsRefusedUnderAGivenDelimiterEvenWithRejects() throws IOException {
    assertWrongRequest(
        "l.csv has the key columns on line 2, but line 1 could be a header of one column."
            + USE_SKIP,
        read("K\nk:a\n1:\n2:x\n", "--left-delimiter : --rejects ~/bad.csv"));
  }

  @Test
  void skipDropsLinesWhateverTheyHoldAndEachSideMayHaveItsOwn() throws IOException {
    assertOutput(
        JOINED,
        shell.join("\"open\nk,b\nk,a\n1,x\n", "k,c\n" + NAMES, "--on k --left-skip 2 --skip 1"));
  }

  @Test
  void theHeaderIsLookedForInTheFirstHundredLinesOnly() throws IOException {
    assertOutput(JOINED, read("title\n".repeat(99) + "k,a\n1,x\n", ""));
    assertWrongRequest(
        "l.csv has no column \"k\": its columns are \"title\". The key"
            + " columns are on line 101: if that is the header, use --left-skip 100 (or --skip 100,"
            + " which is for both inputs).",
        read("title\n".repeat(100) + "k,a\n1,x\n", ""));
  }

  @Test
  void anUnknownKeyIsRefusedWithTheColumnsAndTheNearestName() throws IOException {
    assertWrongRequest(
        "l.csv has no column \"custmer\": its columns are \"order\", \"customer\". The nearest is"
            + " \"customer\". If it has no header, use --no-header or --columns (with left- or"
            + " right- for one input).",
        shell.join("order;customer\n1;2\n", NAMES, "--on custmer=k"));
  }

  @Test
  void aNameMatchesExactlyOrElseInAnotherCase() throws IOException {
    assertOutput("K,name\n1,one\n", read("K\n1\n", ""));
    assertOutput("K,k,name\n1,2,two\n", read("K,k\n1,2\n", ""));
  }

  @Test
  void aNameMatchesAColumnWhoseAccentsAreComposedOtherwise() throws IOException {
    assertOutput("Cle\u0301,name\n1,one\n", shell.join("Cle\u0301\n1\n", NAMES, "--on cl\u00E9=k"));
  }

  @Test
  void aNameThatFitsTwoColumnsIsRefused() throws IOException {
    assertWrongRequest(
        "l.csv has more than one column that \"id\" could mean: columns 1 and 2. Give the exact"
            + " name, or name that input's columns yourself: --skip its header and give --columns"
            + " (with left- or right- for one input).",
        shell.join("ID,Id\n1,2\n", NAMES, "--on id=k"));
  }

  @Test
  void withNoHeaderColumnsAreNumberedAndNoneIsWritten() throws IOException {
    assertOutput(
        "x,1,one\n",
        shell.join("x;1\n", "1 one\n", "--on 2=1 --no-header --right-delimiter space"));
  }

  @Test
  void columnsNamesAFileWithNoHeader() throws IOException {
    assertOutput(JOINED, read("1  x\n", "--left-columns k,a"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          1,a;b/2,c;d ! "," and ";" each split its rows evenly
          1,a/2,b,c   ! its rows split unevenly on ","
          1 a/2 b     ! it could be one column, or 2 with spaces between them
          """)
  void withNoHeaderADoubtfulDelimiterIsAskedFor(String rows, String doubt) throws IOException {
    assertWrongRequest(
        "l.csv has no header to show its delimiter, and "
            + doubt
            + ". Say which it is with --delimiter (--left-delimiter or --right-delimiter for one"
            + " input).",
        shell.join(rows.replace('/', '\n'), NAMES, "--on 1=k --left-no-header"));
  }

  @Test
  void aHeaderWithNoRowsIsAnEmptyTableAndSoIsNothingWithColumns() throws IOException {
    assertOutput("k,a,name\n", read("k,a", ""));
    assertOutput("k,a,name\n1,,one\n2,,two\n", read("", "--left-columns k,a --how right"));
  }

  @Test
  void anEmptyFileAloneIsBadData() throws IOException {
    assertBadData(
        "l.csv has no rows, not even a header. To join it as an empty table, name its columns with"
            + " --columns.",
        read("", ""));
  }
}
