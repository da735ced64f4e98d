package dev.joist;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.joist.Processes.Started;
import dev.joist.cli.Shell;
import dev.joist.cli.Shell.Result;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process shows: signals, pipes, limits and rivals. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class ProcessIT {
  private static final String STAGED_PIECE = "\\.joist-[^/]+/[0-9a-f-]{36}";
  private static final String OLD = "old\n";

  @RegisterExtension final Processes processes = new Processes();
  private Shell shell;
  private List<String> before;

  @BeforeEach
  void writeInputs(@TempDir Path folder) throws IOException {
    shell =
        new Shell(folder)
            .write("r.csv", "k,b\n1,p\n")
            .write("many.csv", "k\n" + "1\n".repeat(200_000))
            .write("out.gz", OLD);
    Files.createDirectory(shell.path("tmp"));
    before = entries();
  }

  /** Starts a line of bash in which {@code joist} runs the jar. Its scratch goes to tmp. */
  private Started start(String heap, String line) throws IOException {
    // A shell that runs the build in the background makes its children ignore Ctrl-C.
    String joist =
        "env --default-signal=INT \"$JAVA\" -Xmx%s -XX:+UseParallelGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Djava.io.tmpdir=tmp -Djoist.runner=%s -jar \"$JAR\""
            .formatted(heap, System.getProperty("joist.runner"));
    String script = "set -o pipefail; " + line.replace("joist ", joist + " ");
    ProcessBuilder bash = Processes.command(shell.path(""), "bash", "-c", script);
    bash.environment().put("JAVA", Processes.JAVA);
    bash.environment().put("JAR", System.getProperty("joist.jar"));
    bash.environment().put("LC_ALL", "C");
    return processes.start(bash);
  }

  private Started start(String line) throws IOException {
    return start("600m", line);
  }

  /** Every file and folder. Unlike {@link Files#walk}, this bears those that vanish meanwhile. */
  private List<String> entries() {
    return below(shell.path("").toFile())
        .map(entry -> shell.path("").relativize(entry.toPath()).toString())
        .sorted()
        .toList();
  }

  private static Stream<File> below(File folder) {
    return Stream.ofNullable(folder.listFiles())
        .flatMap(Stream::of)
        .flatMap(entry -> Stream.concat(Stream.of(entry), below(entry)));
  }

  private long count(String pattern) {
    return entries().stream().filter(name -> name.matches(pattern)).count();
  }

  @Test
  void verboseTellsTheLoadOfAShuffle() throws Exception {
    String join = "joist join r.csv r.csv --on k --strategy shuffle";
    assertThat(
        start(join + " --verbose").finish().err(),
        containsString("Its tasks joined 2 rows on average"));
    assertThat(start(join).finish().err(), not(containsString("tasks joined")));
  }

  /** A join of forty billion rows, once it has begun to stage them. */
  private Started midJoin() throws Exception {
    Started run = start("exec joist join many.csv many.csv --on k -o out.gz --overwrite --quiet");
    run.await(() -> count(STAGED_PIECE) > 0);
    return run;
  }

  private Result signal(String name, Started run) throws Exception {
    processes.succeed(
        Processes.command(
            shell.path(""), "bash", "-c", "kill -" + name + " " + run.process().pid()));
    return run.result();
  }

  private void assertNothingChanged() throws IOException {
    assertEquals(OLD, shell.read("out.gz"));
    assertEquals(before, entries());
  }

  @Test
  void afterKillNineTheOldOutputStandsAndTheNextRunSweepsUp() throws Exception {
    assertEquals(137, signal("KILL", midJoin()).exit());
    assertEquals(OLD, shell.read("out.gz"));
    assertNotEquals(before, entries());

    Result again =
        start("joist join r.csv r.csv --on k -o out.gz --overwrite --quiet && zcat out.gz")
            .finish();
    assertEquals(new Result(0, "k,b,b_right\n1,p,p\n", ""), again);
    assertEquals(before, entries());
  }

  @Test
  @Tag("runners")
  void ctrlCRemovesEveryScratchFileAndSaysNothing() throws Exception {
    assertEquals(new Result(130, "", ""), signal("INT", midJoin()));
    assertNothingChanged();
  }

  @Test
  void scratchIsTheOwnersAloneAndSigtermRemovesIt() throws Exception {
    Started run = start("umask 0; exec joist join - r.csv --on k -o out.gz --overwrite");
    run.await(() -> count(".*/stream-0") == 1);
    List<String> modes = new ArrayList<>();
    for (String name : entries().stream().filter(entry -> !before.contains(entry)).toList()) {
      modes.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(shell.path(name))));
    }
    assertThat(modes, hasItems("rwx------", "rw-------"));
    assertThat(modes, everyItem(matchesPattern("rw.------")));

    assertEquals(new Result(143, "", ""), signal("TERM", run));
    assertNothingChanged();
  }

  @Test
  void ofTwoRunsFromStandardInputToOneOutputOneWinsAndTheOtherSaysSo() throws Exception {
    String line = "exec joist join - r.csv --on k -o new.csv";
    List<Started> runs = List.of(start(line).feed("k,a\n1,0\n"), start(line).feed("k,a\n1,1\n"));
    // Both have found the output vacant by the time that they copy their input.
    runs.get(0).await(() -> count(".*/stream-0") == 2);
    for (Started run : runs) {
      run.process().getOutputStream().close();
    }
    List<Result> results = List.of(runs.get(0).result(), runs.get(1).result());

    assertThat(results.stream().map(Result::exit).toList(), containsInAnyOrder(0, 2));
    int winner = results.get(0).exit() == 0 ? 0 : 1;
    assertEquals("k,a,b\n1," + winner + ",p\n", shell.read("new.csv"));
    assertThat(results.get(1 - winner).err(), containsString("perhaps another run"));
    Files.delete(shell.path("new.csv"));
    assertNothingChanged();
  }

  @Test
  void aFileThatCannotGrowEndsWithExitOneAndLeavesNothing() throws Exception {
    Result result = start("ulimit -f 500; joist join many.csv r.csv --on k -o new.csv").finish();
    assertEquals(1, result.exit());
    assertThat(
        result.err().lines().toList(),
        contains(matchesPattern(".*for the output in /.*File too large.*")));
    assertNothingChanged();
  }

  @Test
  void anInputIsNotWrittenThroughStandardInputOrOutput() throws Exception {
    Result result =
        start(
                "joist join - many.csv --on k --rejects r.csv <r.csv; joist join /dev/fd/3 many.csv"
                    + " --on k 3<r.csv >>r.csv")
            .finish();
    assertThat(
        result.err().lines().toList(),
        contains(containsString("never replaced"), containsString("never written")));
    assertEquals("k,b\n1,p\n", shell.read("r.csv"));
  }

  @Test
  void aFullStandardOutputEndsWithExitOne() throws Exception {
    Result result = start("joist join r.csv r.csv --on k >/dev/full").finish();
    assertEquals(1, result.exit());
    assertThat(result.err().lines().toList(), contains(containsString("full")));
  }

  @Test
  void aReaderThatLeavesEarlyEndsTheRunQuietly() throws Exception {
    Result result = start("joist join many.csv r.csv --on k | head -n 2").finish();
    assertEquals(new Result(0, "k,b\n1,p\n", ""), result);
    assertNothingChanged();
  }

  @Test
  void runningOutOfMemoryEndsWithExitOneAndSaysWhatToDo() throws Exception {
    String row = "1," + "x".repeat(100_000) + "\n";
    shell.write("r.csv", "k,b\n" + row.repeat(800));
    Result result =
        start("64m", "joist join r.csv r.csv --on k --strategy cogroup -o out.gz --overwrite")
            .finish();
    assertEquals(1, result.exit());
    assertThat(result.err(), matchesPattern("joist: Out of memory.*-Xmx.*\n"));
    assertNothingChanged();
  }
}
