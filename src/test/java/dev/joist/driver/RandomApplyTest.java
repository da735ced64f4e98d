package dev.joist.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.joist.cli.Shell;
import dev.joist.format.DuckDb;
import dev.joist.job.EmptyCells;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.report.ApplyReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds applying changes to a plain loop, with repeated keys, empty cells, every strategy and
 * little memory.
 */
@Tag("slow")
class RandomApplyTest {
  private static final int DRAWS = 60;

  @TempDir Path folder;

  private record Change(String key, String a, String b, boolean deletes, int sequence) {
    String text() {
      return String.join(",", key, a, b, deletes ? "d" : "u", "" + sequence);
    }
  }

  private static String value(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static List<Change> changes(Random random) {
    return IntStream.range(0, random.nextInt(400))
        .mapToObj(
            row ->
                new Change(
                    "k" + (random.nextInt(3) == 0 ? 7 : random.nextInt(260)),
                    value(random, "", "1", "22"),
                    value(random, "", "x", "\"y,z\""),
                    random.nextInt(6) == 0,
                    random.nextInt(12)))
        .toList();
  }

  /** Returns the result's lines, and then the counts of inserted, updated and deleted rows. */
  private static List<String> expected(
      Map<String, List<String>> base, List<Change> changes, EmptyCells empty) {
    Map<String, Change> chosen = new HashMap<>();
    changes.forEach(
        change ->
            chosen.merge(
                change.key(),
                change,
                (first, later) -> later.sequence() > first.sequence() ? later : first));
    Map<String, List<String>> rows = new LinkedHashMap<>(base);
    int[] counts = new int[3];
    for (Change change : changes) {
      List<String> old = base.get(change.key());
      if (chosen.get(change.key()) != change || (old == null && change.deletes())) {
        continue;
      }
      boolean keeps = old != null && empty == EmptyCells.KEEP;
      List<String> values =
          List.of(
              keeps && change.a().isEmpty() ? old.get(0) : change.a(),
              keeps && change.b().isEmpty() ? old.get(1) : change.b(),
              old == null ? "" : old.get(2));
      rows.compute(change.key(), (key, before) -> change.deletes() ? null : values);
      counts[old == null ? 0 : change.deletes() ? 2 : 1] +=
          change.deletes() || !values.equals(old) ? 1 : 0;
    }
    return Stream.concat(lines(rows), Stream.of(Arrays.toString(counts))).toList();
  }

  private static Stream<String> lines(Map<String, List<String>> rows) {
    return rows.entrySet().stream()
        .map(row -> row.getKey() + "," + String.join(",", row.getValue()));
  }

  @Test
  void theRowsAndCountsAreThoseOfAPlainLoop() throws Exception {
    WatchedRun run = new WatchedRun("OneKeyReduction");
    try (DuckDb duck = new DuckDb(folder)) {
      for (int seed = 0; seed < DRAWS; seed++) {
        Random random = new Random(seed * 7919L);
        Map<String, List<String>> base = new LinkedHashMap<>();
        IntStream.range(0, 200)
            .forEach(
                row ->
                    base.put(
                        "k" + random.nextInt(260),
                        List.of(
                            value(random, "", "1", "3"),
                            value(random, "", "x", "\"y,z\"", "\"\"\"a\"\",\"\"\""),
                            "own")));
        List<Change> changes = changes(random);
        new Shell(folder)
            .write("base.csv", lines(base).collect(Collectors.joining("\n", "k,a,b,c\n", "\n")))
            .write(
                "changes.csv",
                changes.stream()
                    .map(change -> change.text() + "\n")
                    .collect(Collectors.joining("", "k,a,b,op,lsn\n", "")));
        duck.run(
            "COPY (FROM read_csv('~/base.csv', header = true, columns = {k: VARCHAR, a: INTEGER, b: VARCHAR, c: VARCHAR})) TO '~/base.parquet'");
        EmptyCells empty = random.nextBoolean() ? EmptyCells.KEEP : EmptyCells.CLEAR;
        // With no log, lines of text are spliced.
        boolean logs = random.nextInt(3) == 0;
        Step step =
            Step.with(Input.of("changes", folder + "/changes.csv"))
                .on("k")
                .withPrefer(List.of("lsn desc"))
                .withFirstMatch(true)
                .withDeleteWhen("op = 'd'")
                .withEmpty(empty)
                .withStrategy(Strategy.values()[seed % Strategy.values().length]);
        Job job =
            Job.from(Input.of("base", folder + value(random, "/base.csv", "/base.parquet")))
                .apply(logs ? step.withChanges(folder + "/log.csv") : step)
                .withOutput(
                    Output.to(folder + "/out.csv")
                        .withOverwrite(true)
                        .withHeader(false)
                        .withKeepOrder(true))
                .withSplitSize(900)
                .withTempDir(folder.toString());

        ApplyReport done = run.run(job, random.nextBoolean() ? 8_000 : 1 << 24).apply();

        List<String> actual = new ArrayList<>(Files.readAllLines(folder.resolve("out.csv")));
        actual.add(List.of(done.inserted(), done.updated(), done.deleted()).toString());
        assertIterableEquals(expected(base, changes, empty), actual, "seed " + seed);
        if (logs) {
          assertEquals(
              done.inserted() + done.updated() + done.deleted(),
              Files.readAllLines(folder.resolve("log.csv")).stream()
                  .map(line -> line.split(",", -1)[1])
                  .distinct()
                  .count(),
              "seed " + seed);
        }
      }
    }
    assertEquals(Set.of("OneKeyReduction"), run.reached());
  }
}
