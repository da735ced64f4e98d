package dev.joist.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.joist.FileJoin;
import dev.joist.job.How;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.report.Report;
import dev.joist.runner.LocalOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables that 16 threads build and complete give the rows, order and counts that one gives. */
class ParallelBroadcastTest {
  private final Random random = new Random(1);
  @TempDir Path folder;

  private Input table(String name, String header, int rows) throws IOException {
    Stream<String> lines =
        IntStream.range(0, rows)
            .mapToObj(
                row ->
                    (random.nextInt(99) == 0 ? "" : random.nextInt(60_000))
                        + ","
                        + random.nextInt(60_000));
    return Input.of(
        name,
        Files.write(folder.resolve(name), Stream.concat(Stream.of(header), lines).toList())
            .toString());
  }

  private Report run(Job job, int threads) {
    return FileJoin.of(job.withOutput(Output.to(folder.resolve(threads + ".csv").toString())))
        .run(new LocalOptions(threads));
  }

  @Test
  void soTheyDoInAChainOfFullJoins() throws IOException {
    Job job =
        Job.from(table("first", "a,x", 45_000))
            .join(
                Step.with(table("second", "a,b", 40_000))
                    .on("a")
                    .withHow(How.FULL)
                    .withStrategy(Strategy.BROADCAST))
            .join(
                Step.with(table("third", "b,y", 35_000))
                    .on("b")
                    .withHow(How.FULL)
                    .withStrategy(Strategy.BROADCAST))
            .withSplitSize(20_000);

    Report alone = run(job, 1);
    Report shared = run(job, 16);

    List<String> rows = Files.readAllLines(folder.resolve("1.csv"));
    assertIterableEquals(rows, Files.readAllLines(folder.resolve("16.csv")));
    for (int join = 0; join < 2; join++) {
      assertEquals(alone.joins().get(join).left(), shared.joins().get(join).left());
      assertEquals(alone.joins().get(join).right(), shared.joins().get(join).right());
    }
  }
}
