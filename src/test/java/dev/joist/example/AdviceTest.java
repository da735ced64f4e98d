package dev.joist.example;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Advice is true of the case at hand, and following it gives the right join. */
class AdviceTest extends Examples {
  private static final String FROM_R = "Title\n\"k\" \"a\"\n\"2\" 1 \"\"\n\"1\" 2 \"q\"\n";

  private Shell.Result check(String left, String right, String options) throws IOException {
    shell.write("l.csv", left).write("r.csv", right);
    return shell.run("check ~/l.csv ~/r.csv --on k " + options);
  }

  private static String after(String words, Shell.Result result) {
    return result.err().substring(result.err().indexOf(words) + words.length()).strip();
  }

  @Test
  void matchMissingIsAdvisedOnlyWhereItWouldChangeSomething() throws IOException {
    String missing = "k,a\n,x\n";

    assertThat(
        check(missing, missing, "").out(),
        containsString(
            "1 row of left and 1 row of right had a missing key. Such keys match nothing; if they"
                + " should all match each other, use --match-missing.\n"));
    assertThat(check(missing, missing, "--match-missing").out(), containsString("missing key.\n"));
    assertThat(check(missing, NAMES, "").out(), containsString("Such keys match nothing.\n"));
  }

  @Test
  void numberIsNeverAdvisedForRoundedKeysOnEitherSide() throws IOException {
    String rounded = "k,a\n1.23457E+11,x\nb,y\n";
    String whole = "k,b\n123457000000,x\nB,y\n";

    for (Shell.Result result :
        new Shell.Result[] {check(rounded, whole, ""), check(whole, rounded, "")}) {
      assertThat(result.out(), containsString("rounded by a spreadsheet, such as \"1.23457E+11\""));
      assertThat(result.out(), containsString("would match with --normalize case, such"));
      assertThat(result.out(), not(containsString("number")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "shuffle", "cogroup"})
  void aJoinWarnsOfARoundedPartOfAKeyAnywhereInTheFile(String strategy) throws IOException {
    Shell.Result result =
        shell.join(
            "j,k\n1,1\n",
            "j;k\n" + "2;2\n".repeat(5_000) + "3;9,78031E+12 \n",
            "--on j,k --normalize trim --strategy " + strategy);

    assertSays(
        "Keys of right look rounded by a spreadsheet, such as (\"3\", \"9,78031E+12 \")", result);
  }

  @Test
  void exactPowersOfTenAreStillAdvisedAsNumbers() throws IOException {
    String out = check("k\n1e3\n1e+05\n1.25E+03\n", "k\n1000\n100000\n1250\n", "").out();

    assertThat(out, containsString("3 of 3 unmatched rows would match with --normalize number"));
    assertThat(out, not(containsString("spreadsheet")));
  }

  @Test
  void aTimeOfDayThatOnlyOneSideHasNeedsNoAmOrPm() throws IOException {
    Shell.Result result =
        shell.join(
            "k\n01/03/2024 14h15\n",
            "k,b\n2024-03-01,x\n",
            "--on k --left-date-format",
            "dd/MM/yyyy hh'h'mm");

    assertOutput("k,b\n01/03/2024 14h15,x\n", result);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--rejects ~/bad.csv"})
  void aHeaderOneNameShortGetsOptionsThatGiveTheRightJoin(String rejects) throws IOException {
    Shell.Result refused = read(FROM_R, rejects);
    String options = after(", use ", refused);

    assertEquals(3, refused.exit());
    assertEquals("--left-skip 2 --left-delimiter whitespace --left-columns row,k,a", options);
    assertOutput("row,k,a,name\n2,1,,one\n1,2,q,two\n", read(FROM_R, options));
  }

  @Test
  void inAJobFileThoseOptionsAreKeys() throws IOException {
    String job = "inputs:\n  l: {path: l.csv%s}\n  r: {path: r.csv}\njoins: [{with: r, on: k}]\n";
    shell.write("l.csv", "k,\"it's, a\"\n2,1,p\n").write("job.yaml", job.formatted(""));

    String keys = after(", use {", shell.run("run ~/job.yaml")).replace("} in input l", "");

    shell.write("job.yaml", job.formatted(", " + keys));
    assertOutput("row,k,\"it's, a\",name\n2,1,p,one\n", shell.run("run ~/job.yaml"));
  }

  @Test
  void aHeaderPastTheFirstHundredLinesIsFoundForTheAdvice() throws IOException {
    String text = "##a note, or so\n".repeat(121) + "k\ta\n1\tp\n";

    assertSays("on line 122: if that is the header, use --left-skip 121 ", read(text, ""));
    assertOutput("k,a,name\n1,p,one\n", read(text, "--left-skip 121"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\x01", "\\u0001", "\\001", "^A"})
  void aSpelledDelimiterIsTheCharacterUnlessTheFileHoldsTheSpelling(String spelling)
      throws IOException {
    shell.write("l/a", "1\u0001x\n").write("l/b", "2" + spelling + "y\u0001\n");

    assertOutput(
        "k,a,name\n1,x,one\n2,y\u0001,two\n",
        readPath("l", "--left-columns k,a --left-delimiter " + spelling));
  }

  @Test
  void aFirstRowThatDoesNotSplitPutsTheDelimiterInDoubt() throws IOException {
    assertSays("Check --delimiter.", read("1;x\n", "--left-columns k,a --left-delimiter :"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Customer\r\nID",
        "Customer\u00A0\"ID\"\\",
        "Customer\u200BID, as a very long name that goes on past where others are cut"
      })
  void aSuggestedNameCanBePastedBack(String name) throws IOException {
    String text =
        "\""
            + name.replace("\"", "\"\"")
            + "\",the one other column of this table, with a name that is even less like it\n"
            + "1,x,y\n";
    String options = "--right-on k --select name --left-on";
    String error =
        after(
            "The nearest is \"", shell.join(text, NAMES, options, name.replaceAll("[^\\w ,]", "")));

    assertOutput(
        "name\none\n",
        shell.join(text, NAMES, options, error.substring(0, error.lastIndexOf("\". "))));
  }

  @ParameterizedTest
  @CsvSource({"part.lzo,abc", "part,SEQ\u0006!org.apache.hadoop"})
  void hadoopsOwnFormatsAreRefusedWithAWayToExportThem(String name, String content)
      throws IOException {
    shell.write(name, content.getBytes(ISO_8859_1));

    Shell.Result result = readPath(name, "--left-columns k --quote none --rejects ~/bad.csv");

    assertEquals(3, result.exit());
    assertSays("hadoop fs -text", result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          k,a/1,x,y,z/2,x,y,z ! with --left-skip 1 --left-columns NAME,NAME.
          k,a,b/1,x/2,y       ! the header has 3. Use --pad to fill short rows.
          k,a/1;x/2;y         ! Check --delimiter. If it is right, use --pad to fill short rows.
          k,a/1,"x\\"y"       ! with a backslash, or --quote none if they are plain text.
          k,"a"b/1,x          ! Use --quote none if quotes are plain text.
          k,a/# none          ! are comments, use --left-comment '#'.
          """)
  void rejectsIsNotAdvisedWhereNoRowWouldBeLeft(String rows, String ending) throws IOException {
    assertThat(read(rows.replace('/', '\n'), "").err(), endsWith(ending + "\n"));
  }

  @Test
  void anEncodingIsNotAdvisedWhereAByteOrderMarkWouldWin() throws IOException {
    shell.write("l.csv", "\u00EF\u00BB\u00BFk,a\n1,caf\u00E9\n".getBytes(ISO_8859_1));

    assertSays("Its byte-order mark says UTF-8, so correct the line.", readPath("l.csv", ""));
  }
}
