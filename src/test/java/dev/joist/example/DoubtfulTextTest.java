package dev.joist.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that has two readings stops the run, and each way out gives one of them. */
class DoubtfulTextTest extends Examples {
  @Test
  void aQuoteThatJoinsWholeRowsAmongTabsNeedsAnOption() throws IOException {
    String text = "k\ta\n1\t\"p\n2\tq\"\n";

    assertBadData(
        "l.csv, line 2: a quote joins 2 lines that would each be a whole row. If quotes are plain"
            + " text in this file, use --left-quote none (or --quote none, which is for both"
            + " inputs). If the value does hold those lines, use --left-quote '\"' (or --quote"
            + " '\"', which is for both inputs).",
        read(text, "--split-size 3"));
    assertOutput("name\none\ntwo\n", read(text, "--select name --left-quote none"));
    assertOutput("name\none\n", read(text, "--select name --left-quote \""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k\t\"a\n1\tp\"\n2\tq\n",
        "k\ta\r\n1\tp\r\n1\t\"p\r\n\r\n2\tq\" wide\r\n",
        "k\ta\tb\n1\tp\tp\n1\t\"p\tp\n2\tq\tq\"\n"
      })
  void soItDoesInAHeaderOrWhereTheJoinedRowCouldBeSetAside(String text) throws IOException {
    Shell.Result result = read(text, "--rejects ~/bad.csv");

    assertEquals(3, result.exit());
    assertSays("a quote joins 2 lines", result);
  }

  @Test
  void aLineBreakThatLeavesNoWholeRowsOrIsAmongCommasIsPartOfItsValue() throws IOException {
    assertOutput("k,a,name\n1,\"p\nmore\",one\n", read("k\ta\n1\t\"p\nmore\"\n", ""));
    assertOutput("k,a,name\n1,\"p\n2,q\",one\n", read("k,a\n1,\"p\n2,q\"\n", ""));
  }

  @Test
  void aLineWithAHashThatCouldBeTheHeaderAsTheNextCouldNeedsAnOption() throws IOException {
    String text = "# columns: a,k\nk,a\n1,2\n";

    assertWrongRequest(
        "l.csv has the key columns on line 1, which starts with #, and on line 2. If the first is a"
            + " comment, use --left-comment '#' (or --comment '#', which is for both inputs). If it"
            + " is the header, use --left-skip 0 (or --skip 0, which is for both inputs).",
        read(text, ""));
    assertOutput("k,name\n1,one\n", read(text, "--select k,name --left-comment #"));
    assertOutput("k,name\na,\n2,two\n", read(text, "--select k,name --left-skip 0"));
  }

  @Test
  void soItDoesPastOtherCommentsUnderAnotherDelimiterAndInALaterFile() throws IOException {
    shell.write("l/a.csv", "k\ta\n1\tx\n").write("l/b.csv", "# by a,k\n\n# more\nk\ta\n2\ty\n");

    Shell.Result result = readPath("l", "");

    assertEquals(2, result.exit());
    assertSays("l/b.csv has the key columns on line 1, which starts with #, and on line 4", result);
  }

  @Test
  void aHeaderWithAHashThatOnlyRowsOrItsOwnRepeatFollowNeedsNone() throws IOException {
    assertOutput("#,k,name\n#7,1,one\n", read("#,k\n#,k\n#7,1\n", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1\u0001x\n2\n", "1\u0001x,y\n2\u0001p,q\n"})
  void rowsWithByteOneAndNoHeaderAreNotReadAsOtherText(String text) throws IOException {
    Shell.Result result = read(text, "--left-columns k,a");

    assertEquals(2, result.exit());
    assertSays("if Hive wrote it, use --left-dialect hive", result);
  }
}
