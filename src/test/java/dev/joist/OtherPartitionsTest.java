package dev.joist;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.OtherPartitions;
import dev.joist.job.Output;
import dev.joist.job.RunFailedException;
import dev.joist.job.Step;
import dev.joist.pipeline.Runners;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replacing a directory that has partitions which the result lacks. */
class OtherPartitionsTest {
  private static final String KEEP = "--partition-by y,d --overwrite --other-partitions keep";
  private static final String NO_ROWS = " --how anti";

  private static final Map<String, String> OLD =
      Map.of(
          "_SUCCESS", "",
          "y=1/d=mon/part-00000.csv", "k\nmon\n",
          "y=1/d=tue/part-00000.csv", "k\ntue\n",
          "y=1/d=tue/part-00001.csv", "k\nmore\n",
          "y=3/d=mon/part-00000.csv", "k\nlater\n");
  private static final Map<String, String> RESULT =
      Map.of(
          "_SUCCESS", "",
          "y=1/d=tue/part-00000.csv", "k\n1\n",
          "y=1/d=wed/part-00000.csv", "k\n2\n",
          "y=2/d=mon/part-00000.csv", "k\n3\n");

  private final Map<String, String> merged = new TreeMap<>(OLD);
  private Shell shell;

  @BeforeEach
  void writeOldDirectory(@TempDir Path folder) throws IOException {
    shell = new Shell(folder).write("l.csv", "k,y,d\n1,1,tue\n2,1,wed\n3,2,mon\n");
    shell.write("r.csv", "k\n1\n2\n3\n");
    for (Map.Entry<String, String> file : OLD.entrySet()) {
      shell.write("out/" + file.getKey(), file.getValue());
    }
    merged.putAll(RESULT);
    merged.remove("y=1/d=tue/part-00001.csv");
  }

  private Shell.Result join(String output, String options) {
    return shell.run("join ~/l.csv ~/r.csv --on k --runner local -o ~/" + output + " " + options);
  }

  private Map<String, String> written(String output, String options) throws IOException {
    Shell.Result result = join(output, options);
    assertEquals(0, result.exit(), result.err());
    return files(shell.path(output));
  }

  private static Map<String, String> files(Path directory) throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (String name : new Shell(directory).files()) {
      files.put(name, Files.readString(directory.resolve(name)));
    }
    return files;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --partition-by y,d --overwrite                          | lacks: y=1/d=mon, y=3/d=mon. Give --other-partitions keep
          --partition-by y,d --overwrite --how anti               | lacks: y=1/d=mon, y=1/d=tue, y=3/d=mon. Give
          --overwrite                                             | is not partitioned, and one directory cannot hold both
          --partition-by y --overwrite                            | is partitioned by y, and one directory cannot hold both
          --partition-by d,y --overwrite --other-partitions keep  | is partitioned by d, y, and one directory cannot hold both
          --overwrite --other-partitions keep                     | Give --partition-by too
          --partition-by y,d --other-partitions keep              | exists. Use --overwrite
          --partition-by y,d --other-partitions drop              | exists. Use --overwrite
          """)
  void noPartitionIsDeletedUnasked(String options, String message) throws IOException {
    Shell.Result result = join("out", options);
    assertEquals(2, result.exit());
    assertThat(result.err(), containsString(message));
    assertEquals(OLD, files(shell.path("out")));
  }

  @Test
  void aFileHasNoPartitionsToDrop() {
    assertThat(
        join("out.csv", "--other-partitions drop").err(), containsString("names a directory"));
  }

  @Test
  void dropLeavesOnlyTheResultWhichThenNeedsNoOption() throws IOException {
    assertEquals(RESULT, written("out", KEEP.replace("keep", "drop")));
    assertEquals(RESULT, written("out", "--partition-by y,d --overwrite"));
    assertEquals(
        Map.of("_SUCCESS", "", "part-00000.csv", shell.read("l.csv")),
        written("out", "--overwrite --other-partitions drop"));
  }

  @Test
  void keepReplacesOnlyTheResultsFolders() throws IOException {
    assertEquals(OLD, written("out", KEEP + NO_ROWS));
    assertEquals(merged, written("out", KEEP));
  }

  @Test
  void aFolderThatSpellsTheSameValueDifferentlyIsReplacedToo() throws IOException {
    shell.write("out/y=1/d=%77ed/part-00000.csv", "k\nold\n");
    assertEquals(merged, written("out", KEEP));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet", "jsonl", "xlsx"})
  void thePartOfAnEmptyResultGivesWayToPartitions(String format) throws IOException {
    String options = KEEP + " --output-format " + format;
    Shell fresh = new Shell(shell.path("fresh"));
    assertEquals(0, join("fresh", options + NO_ROWS).exit());
    assertEquals(List.of("_SUCCESS", "part-00000." + format), fresh.files());
    assertEquals(0, join("fresh", options).exit());
    assertEquals(
        RESULT.keySet().stream().map(name -> name.replace("csv", format)).sorted().toList(),
        fresh.files());
  }

  @Test
  void keepDeletesNoRowsThatAreInNoPartition() throws IOException {
    shell.write("flat/part-00000.csv", "k\nold\n");
    assertThat(
        join("flat", KEEP).err(), containsString("part-00000.csv, which is in no partition"));
    assertEquals(Map.of("part-00000.csv", "k\nold\n"), files(shell.path("flat")));
  }

  private void keep(FaultInjector injector) {
    Output output =
        Output.to(shell.path("out").toString())
            .withPartitionBy(List.of("y", "d"))
            .withOverwrite(true)
            .withOtherPartitions(OtherPartitions.KEEP);
    FileJoin.of(
            Job.from(Input.of("left", shell.path("l.csv").toString()))
                .join(Step.with(Input.of("right", shell.path("r.csv").toString())).on("k"))
                .withOutput(output))
        .withStorageLayer(injector)
        .run(Runners.localOptions());
  }

  /** The lock, two paths out and four in, the lock again, and three versions of the journal. */
  private static List<Integer> renames() {
    return List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
  }

  @Test
  void aFailureAtAnyRenameIsUndone() throws IOException {
    for (int failing : renames()) {
      AtomicInteger seen = new AtomicInteger();
      FaultInjector broken =
          FaultInjector.once(
              call -> isSwap(call) && seen.incrementAndGet() == failing,
              FaultInjector.failing("Input/output error"));
      assertThrows(RunFailedException.class, () -> keep(broken));
      assertEquals(OLD, files(shell.path("out")));
      assertEquals(OLD.size() + 2, shell.files().size());
    }
  }

  private static boolean isSwap(FaultInjector.Call call) {
    return call.is("rename", "") && call.within("PartialSwap");
  }

  /** A copy of the disk from before a rename is what a kill at that moment leaves. */
  @Test
  void theNextRunUndoesAKillAtAnyRename(@TempDir Path copies) throws IOException {
    AtomicInteger seen = new AtomicInteger();
    keep(
        FaultInjector.always(
            OtherPartitionsTest::isSwap,
            () -> {
              Path copy = copies.resolve("at-" + seen.incrementAndGet());
              PathUtils.copyDirectory(shell.path(""), copy);
            }));
    assertEquals(merged, files(shell.path("out")));
    assertEquals(renames().size(), seen.get());
    for (int moment : renames()) {
      Path disk = copies.resolve("at-" + moment);
      Map<String, String> left = files(disk.resolve("out"));
      boolean locked = left.keySet().removeIf(name -> name.startsWith("_temporary/"));
      assertTrue(
          left.containsKey("_SUCCESS") ? left.equals(OLD) || left.equals(merged) : locked,
          "A reader would take this for whole: " + left);
      ScratchFolder.sweep(LocationResolver.local(disk.toString()));
      assertEquals(OLD, files(disk.resolve("out")));
      assertEquals(OLD.size() + 2, new Shell(disk).files().size());
    }
  }

  @Test
  void aSecondRunIsTurnedAwayWhileTheFoldersAreSwapped() throws IOException {
    FaultInjector rival =
        FaultInjector.once(
            call -> isSwap(call) && call.arguments().contains("d=wed"),
            () ->
                assertThat(
                    join("out", KEEP).err(), containsString("something else is writing it")));
    keep(rival);
    assertTrue(rival.tripped());
    assertEquals(merged, files(shell.path("out")));
  }
}
