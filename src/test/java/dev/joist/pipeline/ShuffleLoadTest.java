package dev.joist.pipeline;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.lessThan;

import dev.joist.cli.Shell;
import dev.joist.job.How;
import dev.joist.job.Job;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.physical.Plan;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.pipeline.task.ShuffleLoad;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.plan.Plans;
import dev.joist.resources.Workers;
import dev.joist.runner.LocalOptions;
import dev.joist.storage.ScratchFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How much a shuffle moves, and how evenly its tasks share the rows, with eight slots planned. */
class ShuffleLoadTest {
  private static final int ROWS = 200_000;

  private final LocalOptions options = new LocalOptions(8);

  @TempDir Path folder;
  @AutoClose final ScratchFolders scratch = new ScratchFolders();

  private static String rows(int count, IntUnaryOperator key) {
    return IntStream.range(0, count)
        .mapToObj(row -> key.applyAsInt(row) + ",the value of row " + row + "\n")
        .collect(Collectors.joining("", "k,v\n", ""));
  }

  private ShuffleLoad load(String left, String right, How how) throws IOException {
    return run(plan(left, right, how)).counters().loads().get(0);
  }

  private Plan plan(String left, String right, How how) throws IOException {
    new Shell(folder).write("l", left).write("r", right);
    Job job =
        Job.from(Plans.input(folder, "l"))
            .join(
                Step.with(Plans.input(folder, "r"))
                    .on("k")
                    .withHow(how)
                    .withStrategy(Strategy.SHUFFLE));
    // With so little memory, blocks are stored.
    return Plans.of(
        job,
        new Workers(Workers.Deployment.LOCAL, options.threads(), 400_000, 400_000, 0),
        scratch);
  }

  private TaskResult run(Plan plan) throws IOException {
    return JobPipeline.run(plan, options, new ProgressMeter());
  }

  @ParameterizedTest
  @EnumSource(Side.class)
  void noTaskJoinsOverTwiceTheMeanThoughOneKeyHasMostRows(Side hotSide) throws IOException {
    String hot = rows(ROWS, row -> row % 5 == 0 ? row / 10 : 7);
    String even = rows(ROWS / 10, row -> row);
    ShuffleLoad load = hotSide == Side.LEFT ? load(hot, even, How.FULL) : load(even, hot, How.FULL);
    assertThat(load.rows(), greaterThan((long) ROWS));
    assertThat(load.mostRows(), lessThan(2 * load.meanRows()));
  }

  @Test
  void storedBlocksAreGoneWhenTheirGroupsAreDone() throws IOException {
    String side = rows(ROWS, row -> row);
    Plan plan = plan(side, side, How.INNER);
    assertThat(run(plan).counters().loads().get(0).rows(), equalTo(2L * ROWS));
    assertThat(plan.folders().blocks().list(), empty());
  }

  @Test
  void rowsThatCannotMatchAreNotShuffled() throws IOException {
    String right = rows(ROWS / 20, row -> 20 * row);
    long ofFewMatches = load(rows(ROWS, row -> row), right, How.LEFT).bytes();
    long ofAllMatches = load(rows(ROWS, row -> row - row % 20), right, How.LEFT).bytes();
    assertThat(5 * ofFewMatches, lessThan(ofAllMatches));
  }
}
