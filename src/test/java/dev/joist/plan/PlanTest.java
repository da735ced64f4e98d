package dev.joist.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.joist.cli.Shell;
import dev.joist.job.Column;
import dev.joist.job.How;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.Plan;
import dev.joist.physical.ScanTask;
import dev.joist.resources.Workers;
import dev.joist.storage.ScratchFolders;
import dev.joist.table.IntermediateSink;
import dev.joist.table.RowSink;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanTest {
  @TempDir Path folder;
  @AutoClose final ScratchFolders scratch = new ScratchFolders();

  private Job join(String left, String right) {
    return Job.from(Plans.input(folder, left)).join(Step.with(Plans.input(folder, right)).on("k"));
  }

  /** Each task as its splits, each as file/index, with a star if later ones need its summary. */
  private static List<String> describe(List<ScanTask> tasks) {
    return tasks.stream()
        .map(
            task ->
                task.splits().stream()
                    .map(
                        part ->
                            part.file()
                                + "/"
                                + part.index()
                                + (part.split().needsSummary() ? "*" : ""))
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  @Test
  void largeFilesAreCutAndSmallOnesShareATask() throws IOException {
    new Shell(folder)
        .write("in/a", "k\n" + "1\n".repeat(25))
        .write("in/b", "k\n1\n")
        .write("in/c", "")
        .write("in/d", "k\n" + "1\n".repeat(10))
        .write("in/e", "k\n1\n")
        .write("r", "k\n");
    Plan plan = Plans.of(join("in", "r").withSplitSize(20), scratch);
    assertEquals(
        List.of("0/0*", "0/1*", "0/2 1/0 2/0", "3/0"), describe(plan.scans().get(0).tasks()));
    assertEquals(List.of("0/0"), describe(plan.scans().get(1).tasks()));
  }

  @Test
  void aTaskNamesAtMostAThousandFiles() throws IOException {
    Shell shell = new Shell(folder).write("r", "k\n");
    for (int file = 0; file < 1001; file++) {
      shell.write("in/" + file, "k\n1\n");
    }
    List<ScanTask> tasks = Plans.of(join("in", "r"), scratch).scans().get(0).tasks();
    assertEquals(List.of(1000, 1), tasks.stream().map(task -> task.splits().size()).toList());
  }

  @Test
  void severalFilesThatAreTooLargeToHoldDoNotWaitForTheirTurns() throws IOException {
    Workers local = new Workers(Workers.Deployment.LOCAL, 2, 4 << 20, 64 << 20, 1 << 20);
    String rows = "k\n" + "1\n".repeat(1 << 20);
    byte[] whole = rows.getBytes(StandardCharsets.UTF_16);
    new Shell(folder).write("whole/a", whole).write("whole/b", whole).write("r", "k\n1\n");
    new Shell(folder).write("split/a", rows).write("split/b", rows);

    List<String> appended = new ArrayList<>();
    for (String left : List.of("whole", "whole/a", "split")) {
      Job job = join(left, "r").withOutput(Output.to(folder.resolve("out.csv").toString()));
      Plans.of(job, local, scratch).appendedResult().ifPresent(prefix -> appended.add(left));
    }

    assertEquals(List.of("whole/a", "split"), appended);
  }

  @Test
  void aSmallLeftIsBroadcastEvenIfLessIsKeptOfALargeRight() throws IOException {
    Workers workers = new Workers(Workers.Deployment.LOCAL, 2, 4 << 20, 64 << 20, 10_000);
    new Shell(folder)
        .write("l", "k,a\n" + ("1," + "a".repeat(90) + "\n").repeat(100))
        .write("r", "k,b\n" + ("1," + "b".repeat(900) + "\n").repeat(200));
    Step semi = Step.with(Plans.input(folder, "r")).on("k").withHow(How.SEMI);

    Plan plan = Plans.of(Job.from(Plans.input(folder, "l")).join(semi), workers, scratch);

    JoinDistribution chosen = plan.joins().get(0).spec().distribution();
    assertEquals(Side.LEFT, assertInstanceOf(JoinDistribution.Broadcast.class, chosen).side());
  }

  @Test
  void aChainStoresOnlyTheColumnsThatAreUsedLater() throws IOException {
    new Shell(folder).write("l", "k,a,unused\n").write("r", "k,j,b\n").write("s", "j,c\n");
    Job job =
        join("l", "r")
            .join(Step.with(Plans.input(folder, "s")).on("j"))
            .withOutput(Output.to("-").withSelect(List.of(Column.named("a"), Column.named("c"))));
    RowSink between = Plans.of(job, scratch).joins().get(0).spec().sinks().get(OutputKind.RESULT);
    // The key j, and then a.
    assertEquals(
        List.of(List.of(3), List.of(1)),
        ((IntermediateSink) between).cells().stream().map(RowLayout.Cell::columns).toList());
  }
}
