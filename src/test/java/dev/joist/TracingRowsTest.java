package dev.joist;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The options that show, or settle, which row matched which. */
class TracingRowsTest {
  private static final String LEFT = "a,k\np,One\nq,two\nr,\n";
  private static final String RIGHT = "id,b\none,z\nONE,y\nthree,x\n";
  private static final String ON = "--on k=id --normalize case ";

  private final Shell shell;

  TracingRowsTest(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "shuffle", "cogroup"})
  void unmatchedRowsGoToTheirFilesWithTheirOwnColumns(String strategy) throws IOException {
    Result result =
        shell.join(
            LEFT,
            RIGHT,
            ON
                + "--how inner --select b --left-unmatched ~/a.csv --right-unmatched ~/b.csv --strategy "
                + strategy);

    assertEquals(List.of("b", "y", "z"), sorted(result.out()));
    assertEquals(List.of("a,k", "q,two", "r,"), sorted(shell.read("a.csv")));
    assertEquals("id,b\nthree,x\n", shell.read("b.csv"));
  }

  @Test
  void anUnmatchedFileWithNoRowsStillHasItsHeader() throws IOException {
    shell.join("k,a\n1,p\n", "k,b\n1,x\n", "--on k --left-unmatched ~/a.csv");

    assertEquals("k,a\n", shell.read("a.csv"));
  }

  @Test
  void anUnmatchedFileIsReplacedOnlyWithOverwrite() throws IOException {
    shell.write("b.csv", "earlier");

    Result refused = shell.join(LEFT, RIGHT, ON + "--right-unmatched ~/b.csv");
    assertEquals(2, refused.exit());
    assertThat(refused.err(), containsString("--overwrite"));
    assertEquals("earlier", shell.read("b.csv"));

    shell.join(LEFT, RIGHT, ON + "--right-unmatched ~/b.csv --overwrite");
    assertEquals("id,b\nthree,x\n", shell.read("b.csv"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "shuffle", "cogroup"})
  void theIndicatorAndTheRightKeysTellWhereEachRowCameFrom(String strategy) throws IOException {
    Result result =
        shell.join(
            LEFT,
            RIGHT,
            ON + "--how full --indicator from --keep-right-keys --strategy " + strategy);

    assertEquals(
        List.of(
            "a,k,id,b,from",
            ",three,three,x,right_only",
            "p,One,ONE,y,both",
            "p,One,one,z,both",
            "q,two,,,left_only",
            "r,,,,left_only"),
        sorted(result.out()));
  }

  @Test
  void aKeptRightKeyOfTheSameNameIsRenamed() throws IOException {
    assertEquals(
        "k,k_right\n07,7\n",
        shell.join("k\n07\n", "k\n7\n", "--on k --normalize number --keep-right-keys").out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "shuffle", "cogroup"})
  void theFirstMatchIsFirstByFileAndThenByLine(String strategy) throws IOException {
    shell
        .write("l.csv", "k\n1\n2\n3\n")
        .write("r/a.csv", "k,b\n9,-\n1,z\n1,y\n")
        .write("r/b.csv", "k,b\n1,a\n2,w\n2,v\n");

    Result result =
        shell.run(
            "join ~/l.csv ~/r --on k --first-match --right-unmatched ~/b.csv --strategy "
                + strategy);

    assertEquals(List.of("k,b", "1,z", "2,w", "3,"), sorted(result.out()));
    assertEquals("k,b\n9,-\n", shell.read("b.csv"));
  }

  @Test
  void firstMatchIsRefusedInAFullJoin() throws IOException {
    Result result = shell.join(LEFT, RIGHT, ON + "--first-match --how full");

    assertEquals(2, result.exit());
    assertThat(result.err(), containsString("--first-match, which needs --how left or inner"));
  }

  /** The header, and then the rows in an order that is the same under every strategy. */
  private static List<String> sorted(String csv) {
    return Stream.concat(csv.lines().limit(1), csv.lines().skip(1).sorted()).toList();
  }
}
