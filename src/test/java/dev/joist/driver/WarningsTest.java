package dev.joist.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarningsTest {
  private final Shell shell;

  WarningsTest(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @Test
  void noMatchPointsToCheck() throws IOException {
    assertEquals(
        List.of("Nothing matched between left and right. joist check can say why."),
        warnings("k\n1\n", "k\n2\n", ""));
  }

  @Test
  void anEmptySideIsNamedAsTheCause() throws IOException {
    assertEquals(
        List.of("Nothing matched between left and right, since right has no rows."),
        warnings("k\n1\n", "k\n", ""));
  }

  @Test
  void fewMatchesOnBothSidesPointToCheck() throws IOException {
    assertEquals(
        List.of(
            "Fewer than half of the rows of left and of right matched. joist check can say why."),
        warnings("k\n1\n2\n3\n", "k\n1\n4\n5\n", ""));
  }

  @Test
  void aLookUpInALargerTableIsNoCauseForWarning() throws IOException {
    assertEquals(List.of(), warnings("k\n1\n1\n", "k\n1\n2\n3\n", ""));
  }

  @Test
  void aLeftJoinThatGrowsNamesTheRepeatedKeys() throws IOException {
    assertEquals(
        List.of(
            "The left join gives more rows than left has (2 from 1), since keys repeat in right,"
                + " such as \"1\"."),
        warnings("k\n1\n", "k\n1\n1\n", ""));
  }

  @Test
  void repeatsOnBothSidesAreCalledManyToMany() throws IOException {
    assertEquals(
        List.of(
            "Rows on both sides matched several rows, so the join with right is many-to-many. To use each row once, give --pair. To forbid it, use --expect m:1."),
        warnings("k\n1\n1\n", "k\n1\n1\n", "--how inner"));
  }

  @Test
  void quietDropsTheSummaryAndItsWarnings() throws IOException {
    assertEquals(
        new Shell.Result(0, "k\n1\n", ""), shell.join("k\n1\n", "k\n2\n", "--on k --quiet"));
  }

  private List<String> warnings(String left, String right, String options) throws IOException {
    Shell.Result result = shell.join(left, right, "--on k " + options);
    assertEquals(0, result.exit(), result.err());
    return result
        .err()
        .lines()
        .filter(line -> line.startsWith("warning: "))
        .map(line -> line.substring("warning: ".length()))
        .toList();
  }
}
