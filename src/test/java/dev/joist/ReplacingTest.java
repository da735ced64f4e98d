package dev.joist;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.cli.Shell;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.RunFailedException;
import dev.joist.job.Step;
import dev.joist.pipeline.Runners;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What reaches the disk before an old output is given up. */
class ReplacingTest {
  private Shell shell;

  @BeforeEach
  void writeInput(@TempDir Path folder) throws IOException {
    shell = new Shell(folder).write("l.csv", "k,a\n1,x\n");
  }

  private Output to(String name) {
    return Output.to(shell.path(name).toString()).withOverwrite(true);
  }

  private void run(Output output, FaultInjector injector) {
    String input = shell.path("l.csv").toString();
    FileJoin.of(
            Job.from(Input.of("left", input))
                .join(Step.with(Input.of("right", input)).on("k"))
                .withOutput(output))
        .withStorageLayer(injector)
        .run(Runners.localOptions());
  }

  /** Returns what is forced of the staged output, and when that is renamed into place. */
  private List<String> steps(Output output) {
    List<String> steps = new CopyOnWriteArrayList<>();
    run(
        output,
        FaultInjector.always(
            call ->
                (call.is("force", "whole-") || call.is("rename", "whole-[^/]*, /"))
                    && steps.add(
                        call.operation()
                            + call.arguments().replaceAll(".*whole-[^/,\\]]*|,.*|]", "")),
            () -> {}));
    return steps;
  }

  @Test
  void aFileIsForcedOnlyIfItReplacesOne() {
    assertThat(steps(to("out.csv")), contains("rename"));
    assertThat(steps(to("out.csv")), contains("force", "rename"));
  }

  @Test
  void aDirectoryIsForcedWithItsPartsAndFoldersOnlyIfItReplacesOne() {
    Output output = to("out").withPartitionBy(List.of("a"));
    assertThat(steps(output), contains("rename"));
    assertThat(
        steps(output),
        contains("force/a=x/part-00000.csv", "force/_SUCCESS", "force/a=x", "force", "rename"));
  }

  @Test
  void aFileThatDoesNotReachTheDiskReplacesNothing() throws IOException {
    shell.write("out.csv", "old\n");
    FaultInjector broken =
        FaultInjector.always(
            call -> call.is("force", ""), FaultInjector.failing("Input/output error"));
    assertThat(
        assertThrows(RunFailedException.class, () -> run(to("out.csv"), broken)).getMessage(),
        containsString("Input/output error"));
    assertEquals("old\n", shell.read("out.csv"));
  }
}
