package dev.joist.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.joist.cli.Shell;
import dev.joist.format.DuckDb;
import dev.joist.job.Column;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.plan.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Draws a format, a kind of match, its place in a chain, a strategy, an order and a task's memory,
 * and holds the job to its definition.
 */
@Tag("slow")
class RandomCombinationTest {
  private static final int DRAWS = 120;

  @TempDir Path folder;

  private final WatchedRun watched = new WatchedRun("SpillFile", "JoinShares");

  private Input input(String name, String format, List<Combination.Line> lines, DuckDb duck)
      throws Exception {
    new Shell(folder)
        .write(
            name + ".csv",
            lines.stream()
                .map(
                    line ->
                        "%s,%s,%d,%d\n"
                            .formatted(line.name(), line.key(), line.value(), line.value() + 5))
                .collect(Collectors.joining("", name + ",k,v,upto\n", "")));
    if (!format.equals("csv")) {
      duck.run(
          "COPY (FROM '~/%s.csv') TO '~/%1$s.%s' (FORMAT %s)"
              .formatted(name, format, format.equals("jsonl") ? "json" : format));
    }
    return Input.of(name, folder.resolve(name + "." + format).toString());
  }

  private Job job(Combination drawn, Input left, Input right, Input extra) throws IOException {
    Job job = Job.from(left.withKeep(Stream.of("l", "k", "v").map(Column::named).toList()));
    List<String> select = new ArrayList<>(List.of("l", "r"));
    if (drawn.earlier() != null) {
      job =
          job.join(
              Step.with(extra.withKeep(List.of(Column.named("e"))))
                  .on("v")
                  .withHow(drawn.earlier())
                  .withStrategy(drawn.strategy()));
      select.add(1, "e");
    }
    job =
        drawn.kind() == Combination.Kind.DIFF
            ? job.diff(drawn.step(right))
            : job.join(drawn.step(right));
    if (drawn.later()) {
      new Shell(folder).write("z.csv", "r,z\nr1,found\n");
      job = job.join(Step.with(Plans.input(folder, "z.csv")).on("r"));
      select.add("z");
    }
    Output output =
        Output.to(folder + "/out.csv")
            .withOverwrite(true)
            .withHeader(false)
            .withKeepOrder(drawn.keepOrder());
    return job.withOutput(
            drawn.kind() == Combination.Kind.DIFF
                ? output
                : output.withSelect(select.stream().map(Column::named).toList()))
        .withSplitSize(12_000)
        .withTempDir(folder.toString());
  }

  private List<String> run(Job job, long taskMemory) throws Exception {
    watched.run(job, taskMemory);
    return Files.readAllLines(folder.resolve("out.csv"));
  }

  @Test
  void everyCombinationGivesTheRowsOfItsDefinition() throws Exception {
    try (DuckDb duck = new DuckDb(folder)) {
      for (int seed = 0; seed < DRAWS; seed++) {
        Combination drawn = Combination.draw(seed);
        List<Combination.Line> lefts = drawn.lines(Side.LEFT, seed);
        List<Combination.Line> rights = drawn.lines(Side.RIGHT, seed);
        Job job =
            job(
                drawn,
                input("l", drawn.format(), lefts, duck),
                input("r", drawn.format(), rights, duck),
                input("e", "csv", Combination.EXTRA, duck));

        UnaryOperator<List<String>> order =
            rows -> drawn.keepOrder() ? rows : rows.stream().sorted().toList();
        assertIterableEquals(
            order.apply(drawn.expected(lefts, rights)),
            order.apply(run(job, drawn.taskMemory())),
            "seed " + seed + ": " + drawn);
      }
    }
    assertEquals(Set.of("BloomFilter", "JoinShares", "SpillFile"), watched.reached());
  }
}
