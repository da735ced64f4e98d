package dev.joist;

import static dev.joist.Jobs.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.joist.cli.ProfileOptions;
import dev.joist.cli.Shell;
import dev.joist.job.How;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.report.JoinReport;
import dev.joist.report.Report;
import dev.joist.resources.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** No estimate of memory decides whether a join succeeds. */
class MemoryTest {
  private Shell shell;

  @BeforeEach
  void writeInputs(@TempDir Path folder) throws IOException {
    shell =
        new Shell(folder)
            .write("l.csv", "k,a\n" + rows(0, 3, "%1$d,l%1$d\n"))
            .write("r.csv", "k,b\n" + rows(1, 2000, "%1$d,r%1$d\n"))
            .write("s.csv", "k,c\n1,s\n");
  }

  private static Report runWithSmallTables(Job job) {
    return FileJoin.of(job)
        .withWorkers(
            all ->
                new Workers(
                    all.deployment(),
                    all.parallelism(),
                    all.taskMemoryBytes(),
                    10_000,
                    all.smallInputBytes()))
        .run(ProfileOptions.create());
  }

  private static List<Strategy> strategies(Report report) {
    return report.joins().stream().map(JoinReport::strategy).toList();
  }

  @Tag("runners")
  @Test
  void autoShufflesTheOneJoinWhoseTableProvesTooLargeAndKeepsTheOrder() throws IOException {
    Report report =
        runWithSmallTables(
            Jobs.of(shell, "l.csv", step -> step.withHow(How.FULL))
                .join(Step.with(Jobs.input(shell, "small", "s.csv")).on("k")));

    assertEquals(List.of(Strategy.SHUFFLE, Strategy.BROADCAST), strategies(report));
    assertEquals(
        "k,a,b,c\n0,l0,,\n1,l1,r1,s\n2,l2,r2,\n" + rows(3, 2000, "%1$d,,r%1$d,\n"),
        shell.read("out.csv"));
    assertEquals(1999, report.inputs().get("right").rows());

    assertEquals(List.of("l.csv", "out.csv", "r.csv", "s.csv"), shell.files());
  }

  @Test
  void aBroadcastThatWasAskedForIsKept() {
    Report report =
        runWithSmallTables(Jobs.of(shell, "l.csv", step -> step.withStrategy(Strategy.BROADCAST)));
    assertEquals(List.of(Strategy.BROADCAST), strategies(report));
  }

  /** A chain may need the whole heap, since nothing bounds the result that it joins again. */
  private Job chain(String output) {
    return Jobs.of(shell, "l.csv", step -> step)
        .join(Step.with(Jobs.input(shell, "small", "s.csv")).on("k"))
        .withOutput(Output.to(shell.path(output).toString()));
  }

  @Test
  @Timeout(120)
  void aLargeJobWaitsForAnotherAndASmallOneDoesNot() throws Exception {
    CountDownLatch running = new CountDownLatch(1);
    CountDownLatch mayEnd = new CountDownLatch(1);
    FaultInjector hold =
        FaultInjector.once(
            call -> call.is("createDirectory", "blocks"),
            () -> {
              running.countDown();
              mayEnd.await();
            });
    FaultInjector secondStarts =
        FaultInjector.once(call -> call.is("createDirectory", "blocks"), () -> {});
    FutureTask<Report> first = task(FileJoin.of(chain("first.csv")).withStorageLayer(hold));
    FutureTask<Report> second =
        task(FileJoin.of(chain("second.csv")).withStorageLayer(secondStarts));
    try {
      new Thread(first).start();
      running.await();
      Thread waiting = new Thread(second);
      waiting.start();
      Job small = Jobs.of(shell, "l.csv", step -> step);
      assertEquals(3, FileJoin.of(small).run(ProfileOptions.create()).outputRows());
      while (waiting.isAlive() && waiting.getState() != Thread.State.WAITING) {
        Thread.yield();
      }
      assertFalse(secondStarts.tripped());
    } finally {
      mayEnd.countDown();
    }
    assertEquals(3, first.get().outputRows());
    assertEquals(3, second.get().outputRows());
  }

  private static FutureTask<Report> task(FileJoin join) {
    return new FutureTask<>(() -> join.run(ProfileOptions.create()));
  }
}
