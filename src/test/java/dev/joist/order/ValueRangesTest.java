package dev.joist.order;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A join with no key gives the same when it is cut into ranges of values as when it is not. */
class ValueRangesTest {
  @TempDir Path folder;

  /** Values with ties, gaps, long tails and empty cells, which may be sorted. */
  private static String table(String header, Random random) {
    int spread = 20 << random.nextInt(9);
    int offset = random.nextInt(3) == 0 ? random.nextInt(spread) : 0;
    IntStream values = random.ints(300 + random.nextInt(500), offset, offset + spread);
    int[] all = (random.nextBoolean() ? values.sorted() : values).toArray();
    List<String> tails = List.of("", "", "", ".5", ".0000000000000000001", ".0000000000000000002");
    return IntStream.range(0, all.length)
        .mapToObj(
            row ->
                "%d,%s,%d\n"
                    .formatted(
                        row,
                        random.nextInt(50) == 0
                            ? ""
                            : (all[row] - 9) + tails.get(random.nextInt(6)),
                        random.nextInt(4)))
        .collect(Collectors.joining("", header, ""));
  }

  private List<String> join(Shell shell, String options, boolean sorted) throws IOException {
    Shell.Result result =
        shell.run("join ~/l.csv ~/r.csv --how full --overwrite --report ~/r.json " + options);
    assertEquals(0, result.exit(), result.err());
    JsonNode join = new ObjectMapper().readTree(shell.read("r.json")).at("/joins/0");
    return Stream.concat(
            sorted ? result.lines().stream().sorted() : result.lines().stream(),
            Stream.of(join.required("left").toString(), join.required("right").toString()))
        .toList();
  }

  private void compareWithReference(String match, String runner, int rounds) throws IOException {
    Random random = new Random(match.hashCode());
    Shell shell = new Shell(folder);
    for (int round = 0; round < rounds; round++) {
      shell.write("l.csv", table("l,v,a\n", random)).write("r.csv", table("r,w,b\n", random));
      String order = round % 2 == 0 ? "" : " --keep-order";
      String cut = match + order + " --strategy shuffle --task-memory 12k --split-size 2k" + runner;
      assertThat(
          shell.run("explain join ~/l.csv ~/r.csv " + cut).out(),
          containsString("Cutting into ranges of values: applied"));
      assertIterableEquals(
          join(shell, match + order + " --strategy cogroup --runner local", order.isEmpty()),
          join(shell, cut, order.isEmpty()));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--as-of v>=w",
        "--as-of v>w --within 2",
        "--as-of v<=w",
        "--as-of v<w",
        "--as-of v~w",
        "--near v=w:1",
        "--near v=w:1 --pair",
        "--near v=w:0.5 --near a=b:1 --pair"
      })
  void itHasTheRowsCountsAndOrderOfTheReference(String match) throws IOException {
    compareWithReference(match, " --runner local", 2);
  }

  @Test
  @Tag("runners")
  @Tag("slow")
  void soItHasOnEveryRunner() throws IOException {
    compareWithReference("--as-of v~w", "", 2);
  }

  @Test
  void aBadValueAmongTheSampledRowsIsSetAsideOnce() throws IOException {
    Random random = new Random(1);
    Shell shell =
        new Shell(folder)
            .write("l.csv", table("l,v,a\n-2,1,0\n-1,soon,0\n", random))
            .write("r.csv", table("r,w,b\n", random));
    String join =
        "join ~/l.csv ~/r.csv --as-of v>=w --runner local --strategy shuffle --task-memory 12k";

    assertThat(shell.run(join).err(), containsString("l.csv, line 3"));
    assertEquals(0, shell.run(join + " --rejects ~/bad.csv").exit());
    assertEquals(2, shell.read("bad.csv").lines().count());
  }
}
