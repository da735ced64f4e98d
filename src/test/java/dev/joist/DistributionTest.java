package dev.joist;

import static dev.joist.Jobs.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.ProfileOptions;
import dev.joist.cli.Shell;
import dev.joist.job.How;
import dev.joist.job.Job;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.report.JoinReport;
import dev.joist.report.Report;
import dev.joist.resources.Workers;
import dev.joist.runner.LocalOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@code auto} does with inputs that are not small. Here, 100 bytes is the limit of small. */
class DistributionTest {
  @TempDir Path folder;

  private Shell shell;

  private JoinReport join(String left, String right, UnaryOperator<Step> change)
      throws IOException {
    shell = new Shell(folder).write("l.csv", "k,a\n" + left).write("r.csv", "k,b\n" + right);
    return FileJoin.of(Jobs.of(shell, "l.csv", change).withSplitSize(4000))
        .withWorkers(
            all ->
                new Workers(
                    all.deployment(),
                    all.parallelism(),
                    all.taskMemoryBytes(),
                    all.maxSharedTableBytes(),
                    100))
        .run(ProfileOptions.create())
        .joins()
        .get(0);
  }

  private List<String> sortedRows() throws IOException {
    return shell.read("out.csv").lines().skip(1).sorted().toList();
  }

  @Tag("runners")
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CROSS")
  void aSmallLeftIsBroadcastPastALargeRight(How how) throws IOException {
    JoinReport join =
        join(
            "999,p\nnone,q\n7,r\n7,s\n",
            rows(0, 1000, "%d,x\n") + "999,y\n",
            step -> step.withHow(how));

    String pairs = "7,r,x\n7,s,x\n999,p,x\n999,p,y\n";
    String rightOnly = rows(0, 7, "%d,,x\n") + rows(8, 999, "%d,,x\n");
    String expected =
        switch (how) {
          case INNER -> pairs;
          case LEFT -> pairs + "none,q,\n";
          case RIGHT -> pairs + rightOnly;
          case FULL -> pairs + rightOnly + "none,q,\n";
          case SEMI -> "999,p\n7,r\n7,s\n";
          case ANTI -> "none,q\n";
          case CROSS -> throw new AssertionError(how);
        };
    assertEquals(expected.lines().sorted().toList(), sortedRows());
    assertEquals(Strategy.BROADCAST, join.strategy());
    assertEquals(
        List.of(3L, 1L, 3L, 1L),
        List.of(
            join.left().matched(),
            join.left().multiple(),
            join.right().matched(),
            join.right().multiple()));
    if (how == How.INNER) {
      // The right's order shows which side was probed.
      assertEquals("k,a,b\n" + pairs, shell.read("out.csv"));
    }
  }

  @Test
  void twoSidesOfOneSizeAreShuffled() throws IOException {
    JoinReport join = join(rows(0, 900, "%d,p\n"), rows(300, 1200, "%d,x\n"), step -> step);
    assertEquals(Strategy.SHUFFLE, join.strategy());
    assertEquals(
        (rows(0, 300, "%d,p,\n") + rows(300, 900, "%d,p,x\n")).lines().sorted().toList(),
        sortedRows());
  }

  @Test
  void aRightOfUnderAThirdOfTheLeftIsStillBroadcast() throws IOException {
    JoinReport join = join(rows(0, 900, "%d,p\n"), rows(0, 200, "%d,x\n"), step -> step);
    assertEquals(Strategy.BROADCAST, join.strategy());
    assertEquals(
        "k,a,b\n" + rows(0, 200, "%d,p,x\n") + rows(200, 900, "%d,p,\n"), shell.read("out.csv"));
  }

  @Test
  void aFirstMatchNeverBroadcastsTheLeft() throws IOException {
    JoinReport join = join("1,p\n", rows(0, 1000, "1,x%d\n"), step -> step.withFirstMatch(true));
    assertEquals(Strategy.SHUFFLE, join.strategy());
    assertEquals(List.of("1,p,x0"), sortedRows());
  }

  private Job chain() throws IOException {
    shell =
        new Shell(folder)
            .write("l.csv", "k,a\n" + rows(0, 3000, "%d,p\n"))
            .write("r.csv", "k,b\n" + rows(0, 3000, "%d,x\n"))
            .write("s.csv", "k,c\n" + rows(0, 3000, "%d,y\n"));
    return Jobs.of(shell, "l.csv", step -> step)
        .join(Step.with(Jobs.input(shell, "third", "s.csv")).on("k"))
        .withSplitSize(5000);
  }

  @Test
  void broadcastsInARowStoreNothingBetweenThem() throws IOException {
    FaultInjector stored =
        FaultInjector.once(call -> call.is("create", "") && call.within("SinkWriter"), () -> {});

    FileJoin.of(chain()).withStorageLayer(stored).run(new LocalOptions(3));

    assertEquals("k,a,b,c\n" + rows(0, 3000, "%d,p,x,y\n"), shell.read("out.csv"));
    assertFalse(stored.tripped());
  }

  @Test
  void tablesThatFitOnlyOneAtATimeStillKeepTheOrder() throws IOException {
    Job job = chain();
    // The first page has long rows, so the estimates are far too low.
    for (String name : List.of("r.csv", "s.csv")) {
      String header = shell.read(name).substring(0, 4);
      shell.write(name, header + "-1," + "w".repeat(70_000) + "\n" + shell.read(name).substring(4));
    }

    Report report =
        FileJoin.of(job)
            .withWorkers(
                all -> new Workers(all.deployment(), 3, all.taskMemoryBytes(), 230_000, 1 << 20))
            .run(new LocalOptions(3));

    assertEquals(
        List.of(Strategy.BROADCAST, Strategy.BROADCAST),
        report.joins().stream().map(JoinReport::strategy).toList());
    assertEquals("k,a,b,c\n" + rows(0, 3000, "%d,p,x,y\n"), shell.read("out.csv"));
  }

  @Test
  void onlyTheColumnsThatAreKeptCountTowardsASidesSize() throws IOException {
    String wide = rows(0, 900, "%d," + "x".repeat(300) + "\n");
    String left = rows(0, 4000, "%d,p\n");

    assertEquals(Strategy.SHUFFLE, join(left, wide, step -> step).strategy());
    Files.delete(shell.path("out.csv"));
    assertEquals(Strategy.BROADCAST, join(left, wide, step -> step.withHow(How.SEMI)).strategy());
    assertEquals("k,a\n" + rows(0, 900, "%d,p\n"), shell.read("out.csv"));
  }

  @ParameterizedTest
  @EnumSource(names = {"BROADCAST", "SHUFFLE", "COGROUP"})
  void aPageAndALimitOnRowsReadNoInputAgain(Strategy strategy) throws IOException {
    shell = new Shell(folder).write("l.csv", "k,a\n1,p\n2,q\n").write("r.csv", "k,b\n1,x\n");
    AtomicInteger opened = new AtomicInteger();
    Job job =
        Jobs.of(shell, "l.csv", step -> step.withStrategy(strategy).withMaxOutputRows(2))
            .withReports(List.of(shell.path("page.html").toString()));

    Report report =
        FileJoin.of(job)
            .withStorageLayer(
                FaultInjector.always(
                    call -> call.is("open", "[lr]\\.csv") && call.within("TaskReader"),
                    opened::incrementAndGet))
            .run(new LocalOptions(2));

    assertEquals(2, opened.get());
    assertEquals(2, report.joins().get(0).left().keys().distinct());
    assertEquals(List.of("1,p,x", "2,q,"), sortedRows());
  }

  @Test
  void aTableInsideAQuotedValueMisleadsTheGuessesButNotTheResult() throws IOException {
    String value = "\"" + rows(0, 5000, "%d,inside\n") + "\"";
    shell =
        new Shell(folder)
            .write("l.csv", "k,a\n1," + value + "\n2,p\nbad\n3,q\n")
            .write("r.csv", "k,b\n1,x\n3,y\n");
    Job job =
        Jobs.of(shell, "l.csv", step -> step)
            .withSplitSize(9000)
            .withRejects(shell.path("bad.csv").toString());

    Report report = FileJoin.of(job).run(new LocalOptions(3));

    assertEquals("k,a,b\n1," + value + ",x\n2,p,\n3,q,y\n", shell.read("out.csv"));
    assertEquals(1, report.inputs().get("left").rejected());
    assertTrue(shell.read("bad.csv").contains("l.csv,5004,"), shell.read("bad.csv"));
  }
}
