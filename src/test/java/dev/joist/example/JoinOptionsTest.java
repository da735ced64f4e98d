package dev.joist.example;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.matchesPattern;

import dev.joist.cli.Shell;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinOptionsTest extends Examples {
  private static final String LEFT = "k,a\n2,x\n9,y\n1,z\n,none\n";
  private static final String RIGHT = "b,k\np,1\nq,7\nr,2\ns,1\nnothing,\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          inner | k,a,b 2,x,r 1,z,p 1,z,s
          left  | k,a,b 2,x,r 9,y, 1,z,p 1,z,s ,none,
          right | k,a,b 2,x,r 1,z,p 1,z,s 7,,q ,,nothing
          full  | k,a,b 2,x,r 9,y, 1,z,p 1,z,s ,none, 7,,q ,,nothing
          semi  | k,a 2,x 1,z
          anti  | k,a 9,y ,none
          """)
  void eachKindGivesItsRowsInTheLeftsOrderWithRightOnlyRowsLast(String how, String rows)
      throws IOException {
    assertOutput(rows.replace(' ', '\n') + "\n", shell.join(LEFT, RIGHT, "--on k --how " + how));
  }

  @Test
  void theOrderHoldsHoweverTheFilesAreSplit() throws IOException {
    assertOutput(
        "k,a,b\n2,x,r\n9,y,\n1,z,p\n1,z,s\n,none,\n7,,q\n,,nothing\n",
        shell.join(LEFT, RIGHT, "--on k --how full --split-size 3"));
  }

  @ParameterizedTest
  @CsvSource({"auto,broadcast", "broadcast,broadcast", "shuffle,shuffle", "cogroup,cogroup"})
  void theStrategyAskedForIsTheOneUsed(String asked, String used) throws IOException {
    Shell.Result result = read("k\n1\n3\n", "--report ~/r.json --strategy " + asked);

    assertLinesInAnyOrder("k,name\n1,one\n3,\n", result);
    assertThat(shell.read("r.json"), matchesPattern("(?s).*\"strategy\" ?: ?\"" + used + "\".*"));
  }

  @Test
  void aKeyMayHaveSeveralColumnsWithOtherNamesOnTheRight() throws IOException {
    assertOutput(
        "a,b,v\n1,23,x\n12,3,\n4,5,y\n",
        shell.join("a,b\n1,23\n12,3\n", "x,a,v\n23,1,x\n5,4,y\n", "--on a,b=x --how full"));
  }

  @Test
  void leftOnAndRightOnTakeNamesLiterally() throws IOException {
    assertOutput(
        "\"a,b\",c,v\n1,2,x\n1,3,\n",
        shell.join(
            "\"a,b\",c\n1,2\n1,3\n",
            "x=y,z,v\n1,2,x\n",
            "--left-on a,b --left-on c --right-on x=y --right-on z"));
  }

  @Test
  void unequalNumbersOfKeyColumnsAreRefused() throws IOException {
    assertWrongRequest(
        "The join with right needs a key: give --on, or as many --left-on as --right-on.",
        shell.join(LEFT, RIGHT, "--left-on k --left-on a --right-on k"));
  }

  @Test
  void firstMatchTakesTheEarliestRowByFileAndLine() throws IOException {
    shell.write("l.csv", "k\n1\n2\n");
    shell.write("r/b.csv", "k,v\n1,b2\n2,b3\n2,b4\n").write("r/a.csv", "k,v\n0,a2\n1,a3\n1,a4\n");

    assertLinesInAnyOrder(
        "k,v\n1,a3\n2,b3\n",
        shell.run("join ~/l.csv ~/r --on k --first-match --strategy shuffle --split-size 4"));
  }

  @Test
  void firstMatchIsRefusedInAFullJoin() throws IOException {
    assertWrongRequest(
        "The join with right has --first-match, which needs --how left or inner. Drop one of them.",
        read("k\n1\n", "--first-match --how full"));
  }

  @Test
  void keepRightKeysAndAnIndicatorShowWhereEachRowCameFrom() throws IOException {
    assertOutput(
        "k,k_right,name,from\n1,1,one,both\n3,,,left_only\n2,2,two,right_only\n",
        read("k\n1\n3\n", "--how full --keep-right-keys --indicator from"));
  }

  @Test
  void anIndicatorCannotTakeTheNameOfAColumn() throws IOException {
    assertWrongRequest(
        "There is a column \"name\" already. Rename the --indicator.",
        read("k\n1\n", "--indicator name"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          k,v         | k,v,v_right | k,v,v_right_2,v_right
          k,v,v,v_2   | k           | k,v,v_3,v_2
          k,v,v_right | k,v,v       | k,v,v_right,v_right_2,v_right_3
          """)
  void theFirstColumnOfANameKeepsItAndLaterOnesGetASuffix(String left, String right, String header)
      throws IOException {
    assertOutput(header + "\n", shell.join(left + "\n", right + "\n", "--on k"));
  }
}
