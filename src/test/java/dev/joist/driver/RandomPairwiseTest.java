package dev.joist.driver;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.joist.cli.Shell;
import dev.joist.job.Column;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.report.JoinReport;
import dev.joist.report.Report;
import dev.joist.report.SideReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds every kind of match and selection to a plain loop, with ties, nulls, few keys and little
 * memory.
 */
@Tag("slow")
class RandomPairwiseTest {
  private static final int DRAWS = 360;

  private static final Set<String> RARE =
      Set.of("SpilledSearch", "SpilledNearJoin", "SpilledOverlap", "OneKeyReduction", "SlotLists");

  @TempDir Path folder;

  @Test
  void everyKindOfMatchGivesTheRowsAndCountsOfItsDefinition() throws Exception {
    WatchedRun run = new WatchedRun(RARE.toArray(String[]::new));
    for (int seed = 0; seed < DRAWS; seed++) {
      PairwiseJob drawn = PairwiseJob.draw(seed);
      new Shell(folder)
          .write("l.csv", PairwiseJob.csv("l", drawn.lefts()))
          .write("r.csv", PairwiseJob.csv("r", drawn.rights()));
      Job job =
          Job.from(Input.of("l", folder + "/l.csv"))
              .join(drawn.step(Input.of("r", folder + "/r.csv")))
              .withOutput(
                  Output.to(folder + "/out.csv")
                      .withOverwrite(true)
                      .withHeader(false)
                      .withKeepOrder(true)
                      .withSelect(drawn.columns().stream().map(Column::named).toList()))
              .withSplitSize(1_500)
              .withTempDir(folder.toString());

      Report report = run.run(job, drawn.taskMemory());
      JoinReport join = report.joins().get(0);

      String which = "seed " + seed + ": " + drawn;
      if (drawn.expectedTies() == 0) {
        assertEquals(List.of(), report.failures(), which);
        assertIterableEquals(
            drawn.expectedRows(), Files.readAllLines(folder.resolve("out.csv")), which);
      } else {
        assertThat(
            which,
            report.failures().toString(),
            containsString("--prefer failed: for " + drawn.expectedTies() + " row"));
      }
      SideReport left = join.left();
      assertEquals(
          drawn.expectedCounts(),
          List.of(
              left.matched(),
              left.multiple(),
              left.noKey(),
              left.outOfRange(),
              left.surplus(),
              join.right().matched(),
              join.right().multiple()),
          which);
    }
    assertEquals(RARE, run.reached());
  }
}
