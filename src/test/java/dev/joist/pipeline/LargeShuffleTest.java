package dev.joist.pipeline;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Shuffles that share hot keys, filter rows or keep their order give what a broadcast gives. Little
 * task memory makes these inputs large.
 */
@Tag("slow")
class LargeShuffleTest {
  private static final String SHUFFLED =
      " --strategy shuffle --task-memory 200000 --split-size 100000";

  private Shell shell;

  /** The left has a hot key, a run that matches and a run that does not. Some keys are missing. */
  @BeforeEach
  void writeInputs(@TempDir Path folder) throws IOException {
    Random random = new Random(1);
    StringBuilder left = new StringBuilder("k,t,a\n");
    for (int row = 0; row < 30_000; row++) {
      int key = row < 10_000 ? random.nextInt(2000) : random.nextInt(40_000);
      String text = row % 97 == 0 ? "" : row < 20_000 && row % 5 > 0 ? "7" : "" + key;
      left.append("%s,%d,left%d\n".formatted(text, random.nextInt(100), row));
    }
    StringBuilder right = new StringBuilder("k,t,b\n7,50,seven\n7,20,again\n");
    for (int row = 0; row < 2000; row++) {
      right.append(
          "%s,%d,right%d\n"
              .formatted(row % 89 == 0 ? "" : random.nextInt(3000), random.nextInt(100), row));
    }
    shell = new Shell(folder).write("l.csv", left.toString()).write("r.csv", right.toString());
  }

  /** Returns the result, each side's unmatched rows, and the counts. */
  private List<List<String>> join(String arguments) throws IOException {
    Shell.Result result =
        shell.run(
            "join "
                + arguments
                + " --overwrite -o ~/out.csv --left-unmatched ~/lu.csv --right-unmatched ~/ru.csv --report ~/r.json");
    assertEquals(0, result.exit(), result.err());
    JsonNode join = new ObjectMapper().readTree(shell.read("r.json")).at("/joins/0");
    return Stream.of(
            shell.read("out.csv"),
            shell.read("lu.csv"),
            shell.read("ru.csv"),
            join.required("left") + "\n" + join.required("right"))
        .map(text -> text.lines().toList())
        .toList();
  }

  private static void assertSameLines(
      List<List<String>> expected, List<List<String>> actual, boolean inOrder) {
    for (int file = 0; file < expected.size(); file++) {
      assertIterableEquals(
          inOrder ? expected.get(file) : expected.get(file).stream().sorted().toList(),
          inOrder ? actual.get(file) : actual.get(file).stream().sorted().toList());
    }
  }

  private void compareWithBroadcast(String arguments) throws IOException {
    List<List<String>> expected = join(arguments + " --strategy broadcast");
    assertSameLines(expected, join(arguments + SHUFFLED), false);
    assertSameLines(expected, join(arguments + SHUFFLED + " --keep-order"), true);
  }

  @Test
  @Tag("runners")
  void aFullJoinHasTheRowsCountsAndOrderOfABroadcast() throws IOException {
    compareWithBroadcast("~/l.csv ~/r.csv --on k --how full");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "~/r.csv ~/l.csv --on k --how full",
        "~/r.csv ~/l.csv --on k --how semi",
        "~/r.csv ~/l.csv --on k --first-match",
        "~/l.csv ~/r.csv --on k --how anti --match-missing",
        "~/l.csv ~/r.csv --on k --how inner --normalize number --sum t",
        "~/l.csv ~/r.csv --on k --as-of t>=t",
        "~/l.csv ~/r.csv --as-of t~t"
      })
  void soHasEveryKindOfJoin(String arguments) throws IOException {
    compareWithBroadcast(arguments + " --runner local");
  }

  /** These are never broadcast, so only the reference strategy matches them by other code. */
  @ParameterizedTest
  @ValueSource(strings = {"--pair", "--near t:3", "--pair --near t:3"})
  void joinsOfWholeKeysGiveWhatTheReferenceGives(String kind) throws IOException {
    String arguments = "~/l.csv ~/r.csv --on k --how full --runner local " + kind;
    List<List<String>> expected = join(arguments + " --strategy cogroup --keep-order");
    assertSameLines(expected, join(arguments + SHUFFLED), false);
    assertSameLines(expected, join(arguments + SHUFFLED + " --keep-order"), true);
  }

  /** With no right row written alone, none is given a position. */
  @ParameterizedTest
  @ValueSource(strings = {"~/l.csv ~/r.csv", "~/r.csv ~/l.csv"})
  @Tag("runners")
  void pairsKeepTheRightsOrderWhicheverSideIsBuilt(String inputs) {
    String join = "join " + inputs + " --on k --keep-order";
    List<String> expected = shell.run(join + " --strategy broadcast").lines();
    assertThat(expected.size(), greaterThan(30_000));
    assertIterableEquals(expected, shell.run(join + SHUFFLED).lines());
  }

  @Test
  void theReferenceStrategyKeepsTheOrderToo() throws IOException {
    String arguments = "~/l.csv ~/r.csv --on k --how full --runner local";
    assertSameLines(join(arguments), join(arguments + " --strategy cogroup --keep-order"), true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --whole-rows"})
  void aDiffKeepsTheRowsOfOneChangeTogether(String form) throws IOException {
    Function<Integer, String> version =
        step ->
            IntStream.range(0, 20_000)
                .mapToObj(row -> "%d,%d,%d\n".formatted(row * step % 30_011, row % 2, row % 3))
                .collect(Collectors.joining("", "k,a,b\n", ""));
    shell.write("old.csv", version.apply(7)).write("new.csv", version.apply(11));
    String diff = "diff ~/old.csv ~/new.csv --on k --runner local" + form;
    List<String> expected = shell.run(diff).lines();
    assertThat(expected.size(), greaterThan(20_000));
    assertIterableEquals(expected, shell.run(diff + SHUFFLED + " --keep-order").lines());
  }

  @Test
  void oneLeftRowWithMoreMatchesThanFitInMemoryKeepsTheRightsOrder() throws IOException {
    String rows =
        IntStream.range(0, 40_000).mapToObj("1,%d\n"::formatted).collect(Collectors.joining());
    shell.write("one.csv", "k\n1\n").write("many.csv", "k,b\n" + rows);
    assertIterableEquals(
        ("k,b\n" + rows).lines().toList(),
        shell.run("join ~/one.csv ~/many.csv --on k --keep-order" + SHUFFLED).lines());
  }
}
