package dev.joist;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.ProfileOptions;
import dev.joist.cli.Shell;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.RunFailedException;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.report.Report;
import dev.joist.report.SideReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Failures are injected under a run, in its file systems. */
class FailureTest {
  private static final String EARLIER_REPORT =
      "{\"status\": \"ok\", \"output_rows\": 1, \"inputs\": {}, \"joins\": []}";

  private static final int ROWS = 8000;

  private Shell shell;
  private List<String> before;

  enum Moment {
    READING(call -> call.arguments().contains("l.csv") && call.within("TaskReader")),
    EXPANDING(call -> call.is("create", "") && call.within("SinkWriter")),
    STAGING(call -> call.is("create", "whole-")),
    PUBLISHING(call -> call.is("rename", "whole-[^/]*, .*/(out\\.csv|parts),")),
    PUBLISHING_THE_REPORT(call -> call.is("rename", "whole-[^/]*, .*/report\\.json,"));

    private final Predicate<FaultInjector.Call> calls;

    Moment(Predicate<FaultInjector.Call> calls) {
      this.calls = calls;
    }
  }

  @BeforeEach
  void writeInputsAndOldOutputs(@TempDir Path folder) throws IOException {
    shell =
        new Shell(folder)
            .write("l.csv", "k,a\n" + rows(0, ROWS, "%1$d,left%1$d\n"))
            .write("r.csv", "k,b\n" + rows(0, ROWS / 2, "%1$d,right%1$d\n"))
            .write("out.csv", "old\n")
            .write("parts/part-00000.csv", "old\n")
            .write("report.json", EARLIER_REPORT);
    before = entries();
  }

  private static String rows(int from, int to, String format) {
    return IntStream.range(from, to).mapToObj(format::formatted).collect(Collectors.joining());
  }

  private List<String> entries() throws IOException {
    try (Stream<Path> all = Files.walk(shell.path(""))) {
      return all.map(Path::toString).sorted().toList();
    }
  }

  private String path(String name) {
    return shell.path(name).toString();
  }

  private FileJoin join(String output, UnaryOperator<Step> change, FaultInjector injector) {
    Step step =
        Step.with(Input.of("right", path("r.csv")))
            .on("k")
            .withStrategy(Strategy.SHUFFLE)
            .withUnmatched(Side.LEFT, path("alone.csv"));
    return FileJoin.of(
            Job.from(Input.of("left", path("l.csv")))
                .join(change.apply(step))
                .withOutput(Output.to(path(output)).withOverwrite(!output.startsWith("new")))
                .withReports(List.of(path("report.json")))
                .withSplitSize(40_000)
                .withTempDir(path("")))
        .withStorageLayer(injector);
  }

  private String failure(String output, FaultInjector injector) throws IOException {
    FileJoin join = join(output, step -> step, injector);
    RunFailedException failure =
        assertThrows(RunFailedException.class, () -> join.run(ProfileOptions.create()));
    assertEquals("old\n", shell.read("out.csv"));
    assertEquals("old\n", shell.read("parts/part-00000.csv"));
    assertEquals(before, entries());
    return failure.getMessage();
  }

  @Tag("runners")
  @ParameterizedTest
  @CsvSource({"READING, out.csv", "EXPANDING, parts", "STAGING, out.csv", "PUBLISHING, parts"})
  void aFullDiskAtAnyStepLeavesTheOldOutputAndNothingElse(Moment moment, String output)
      throws IOException {
    FaultInjector full =
        FaultInjector.always(moment.calls, FaultInjector.failing("No space left on device"));
    assertThat(failure(output, full), containsString("The disk is full"));
  }

  @ParameterizedTest
  @EnumSource(names = {"PUBLISHING", "PUBLISHING_THE_REPORT"})
  void aRenameThatFailsLeavesTheOldFileAndTakesNewOnesBack(Moment moment) throws IOException {
    FaultInjector broken =
        FaultInjector.always(moment.calls, FaultInjector.failing("Input/output error"));
    assertThat(failure("out.csv", broken), containsString("Input/output error"));
  }

  @Test
  void aStagedFileThatVanishesFailsTheRun() throws IOException {
    FaultInjector lose =
        FaultInjector.once(
            call -> call.within("FragmentSet"),
            () -> {
              // Lists names only: a walk fails if the run deletes a scratch folder meanwhile.
              for (Path staging : named(shell.path("."), "\\.joist-.*")) {
                for (Path file : named(staging, "[0-9a-f-]{36}")) {
                  Files.delete(file);
                }
              }
            });
    assertThat(failure("out.csv", lose), containsString("missing or incomplete"));
  }

  private static List<Path> named(Path folder, String pattern) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> entry.getFileName().toString().matches(pattern)).toList();
    }
  }

  @Test
  void anOutputThatAppearsJustBeforeTheRenameIsKept() throws IOException {
    FaultInjector rival =
        FaultInjector.once(
            call -> call.is("rename", "new.csv"), () -> shell.write("new.csv", "rival"));
    FileJoin join = join("new.csv", step -> step, rival);
    assertThat(
        assertThrows(InvalidJobException.class, () -> join.run(ProfileOptions.create()))
            .getMessage(),
        containsString("another run"));
    assertEquals("rival", shell.read("new.csv"));
    assertThat(shell.read("report.json"), containsString("\"status\" : \"failed\""));
    Files.delete(shell.path("new.csv"));
    assertEquals(before, entries());
  }

  /** A task fails on its second file, so the first is left over from the failed attempt. */
  @Tag("runners")
  @EnabledIfSystemProperty(named = "joist.runner", matches = "spark")
  @ParameterizedTest
  @CsvSource({"READING, SHUFFLE", "EXPANDING, SHUFFLE", "EXPANDING, BROADCAST"})
  void aRetriedTaskChangesNeitherRowsNorCounts(Moment moment, Strategy strategy)
      throws IOException {
    ThreadLocal<int[]> calls = ThreadLocal.withInitial(() -> new int[1]);
    FaultInjector hiccup =
        FaultInjector.once(
            call -> moment.calls.test(call) && ++calls.get()[0] == 2,
            FaultInjector.failing("Hiccup"));
    Report report =
        join("out.csv", step -> step.withStrategy(strategy), hiccup)
            .run(ProfileOptions.create("--sparkMaster=local[2,3]"));

    assertTrue(hiccup.tripped());
    String expected =
        "k,a,b\n"
            + rows(0, ROWS / 2, "%1$d,left%1$d,right%1$d\n")
            + rows(ROWS / 2, ROWS, "%1$d,left%1$d,\n");
    assertEquals(
        expected.lines().sorted().toList(), shell.read("out.csv").lines().sorted().toList());
    assertEquals(1 + ROWS / 2, shell.read("alone.csv").lines().count());
    SideReport left = report.joins().get(0).left();
    assertEquals(ROWS, report.outputRows());
    assertEquals(ROWS, report.inputs().get("left").rows());
    assertEquals(List.of(ROWS / 2L, ROWS / 2L), List.of(left.matched(), left.unmatched()));
  }
}
