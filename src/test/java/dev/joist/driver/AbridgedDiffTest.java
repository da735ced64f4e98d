package dev.joist.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.report.Report;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The second reading of a diff's text leaves its equal rows out, and must still tell every line.
 */
class AbridgedDiffTest {
  private static final int ROWS = 4_000;
  @TempDir Path folder;

  /**
   * Rows of several lengths and line ends, with blank, bad, keyless and two-line rows among them.
   */
  private static String text(Random random, boolean changed) {
    StringBuilder text = new StringBuilder("k,v\n");
    for (int row = 0; row < ROWS; row++) {
      String value = "x".repeat(row % 23) + (changed && random.nextInt(90) == 0 ? "y" : "");
      text.append("k" + row + "," + value + (row % 7 == 0 ? "\r\n" : "\n"));
      text.append(
          switch (random.nextInt(500)) {
            case 0 -> "\n";
            case 1 -> "bad,row,of four,fields\n";
            case 2 -> ",no key\n";
            case 3 -> "two" + row + ",\"two\nlines\"\n";
            case 4 -> "k,v\n";
            case 5 -> "return" + row + ",alone\r";
            default -> "";
          });
    }
    return text.toString();
  }

  private List<Object> outcome(Strategy strategy, long splitSize, WatchedRun run) throws Exception {
    Path out = folder.resolve("out.csv");
    Path rejects = folder.resolve("rejects.csv");
    Report report =
        run.run(
            Job.from(Input.of("old", folder + "/old.csv"))
                .diff(
                    Step.with(Input.of("new", folder + "/new.csv")).on("k").withStrategy(strategy))
                .withOutput(Output.to(out.toString()).withKeepOrder(true))
                .withRejects(rejects.toString())
                .withSplitSize(splitSize)
                .withTempDir(folder.toString()),
            1 << 24);
    List<Object> outcome =
        List.of(
            Files.readString(rejects),
            report.diff(),
            report.inputs(),
            report.failures(),
            Files.exists(out) ? Files.readString(out) : "");
    Files.deleteIfExists(out);
    Files.delete(rejects);
    return outcome;
  }

  @ParameterizedTest
  @ValueSource(longs = {2_500, 1 << 20})
  void rowsCountsAndLinesAreThoseOfReadingEverything(long splitSize) throws Exception {
    Random random = new Random(splitSize);
    Files.writeString(folder.resolve("old.csv"), text(random, false));
    Files.writeString(folder.resolve("new.csv"), text(random, true));
    WatchedRun run = new WatchedRun();

    assertEquals(
        outcome(Strategy.COGROUP, splitSize, new WatchedRun()),
        outcome(Strategy.SHUFFLE, splitSize, run));
    assertTrue(run.rowsShuffled() < ROWS / 10, "shuffled " + run.rowsShuffled());
  }
}
