package dev.joist.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import dev.joist.format.DuckDb;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A diff that tells equal rows by their fingerprints gives what one that compares every pair gives.
 */
@Tag("slow")
class RandomFingerprintTest {
  private static final int DRAWS = 48;
  private static final String TYPES =
      "{k: VARCHAR, n: BIGINT, s: VARCHAR, t: VARCHAR, p: BOOLEAN, w: TIMESTAMP, f: DOUBLE}";

  /**
   * The values of each column but the key. Some are other spellings of a neighbour, or nearly so.
   */
  private static final List<List<String>> VALUES =
      List.of(
          List.of("1", "01", "12", "2", ""),
          List.of(
              "a", "ab", "", "\"\"", "\"x,\"\"y\"\"\"", "seventeen letters", "seventeen letterz"),
          List.of("b", "", "bb"),
          List.of("t", "true", "f", ""),
          List.of("2026-03-01 09:30:00", "2026-03-01T09:30:00", "2026-03-01 09:30:01", ""),
          List.of("2", "2.0", "0.1", ""));

  @TempDir Path folder;

  private static String value(Random random, int column) {
    return VALUES.get(column).get(random.nextInt(VALUES.get(column).size()));
  }

  private void write(Random random, boolean repeats) throws IOException {
    List<String> olds = new ArrayList<>();
    List<String> news = new ArrayList<>();
    for (int row = 0; row < 600; row++) {
      List<String> values = new ArrayList<>();
      IntStream.range(0, VALUES.size()).forEach(column -> values.add(value(random, column)));
      String key = row == 300 ? "" : "k" + row;
      if (random.nextInt(40) > 0) {
        olds.add(key + "," + String.join(",", values));
      }
      for (int changes = random.nextInt(16) - 13; changes > 0; changes--) {
        int column = random.nextInt(VALUES.size());
        values.set(column, value(random, column));
      }
      if (random.nextInt(40) > 0) {
        news.add(key + "," + String.join(",", values));
      }
    }
    if (repeats) {
      List<String> side = random.nextBoolean() ? olds : news;
      side.add(
          random.nextInt(side.size()),
          side.get(7).replaceFirst(",\\d*,", random.nextBoolean() ? "$0" : ",77,"));
    }
    Collections.shuffle(news, random);
    new Shell(folder)
        .write("old.csv", "k,n,s,t,p,w,f\n" + String.join("\n", olds) + "\n")
        .write("new.csv", "k,n,s,t,p,w,f\n" + String.join("\n", news) + "\n");
  }

  private Input input(String name, boolean typed, DuckDb duck) throws Exception {
    if (typed) {
      duck.run(
          "COPY (FROM read_csv('~/%1$s.csv', header = true, allow_quoted_nulls = false, columns = %2$s)) TO '~/%1$s.parquet'"
              .formatted(name, TYPES));
    }
    return Input.of(name, folder + "/" + name + (typed ? ".parquet" : ".csv"));
  }

  /** Returns all that a run says, and its rows unless a check kept them back. */
  private List<Object> outcome(Report report) throws IOException {
    Path out = folder.resolve("out.jsonl");
    List<String> rows = Files.exists(out) ? Files.readAllLines(out) : List.of();
    Files.deleteIfExists(out);
    return List.of(
        rows,
        report.failures(),
        report.joins().get(0).left(),
        report.joins().get(0).right(),
        report.diff(),
        report.inputs());
  }

  @Test
  void theRowsAndCountsAreThoseOfComparingEveryPair() throws Exception {
    try (DuckDb duck = new DuckDb(folder)) {
      for (int seed = 0; seed < DRAWS; seed++) {
        Random random = new Random(seed * 7919L);
        boolean repeats = seed % 3 == 2;
        write(random, repeats);
        Input old = input("old", (seed & 1) == 0, duck);
        Input changed = input("new", (seed & 2) == 0, duck);
        List<String> filter = random.nextBoolean() ? List.of() : List.of("t is distinct from 'bb'");
        Step step =
            Step.with(changed.withFilter(filter)).on("k").withWholeRows(random.nextBoolean());
        Output output = Output.to(folder + "/out.jsonl").withKeepOrder(true);
        Function<Strategy, Job> job =
            strategy ->
                Job.from(old.withFilter(filter))
                    .diff(step.withStrategy(strategy))
                    .withOutput(output)
                    .withSplitSize(3_000)
                    .withTempDir(folder.toString());
        WatchedRun run = new WatchedRun();

        List<Object> expected = outcome(run.run(job.apply(Strategy.COGROUP), 1 << 24));
        List<Object> actual = outcome(run.run(job.apply(Strategy.SHUFFLE), 1 << 24));

        assertEquals(expected, actual, "seed " + seed);
        assertTrue(
            repeats || run.rowsShuffled() < 400,
            "seed " + seed + " shuffled " + run.rowsShuffled());
      }
    }
  }
}
