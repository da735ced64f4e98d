package dev.joist;

import static dev.joist.Jobs.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.cli.ProfileOptions;
import dev.joist.cli.Shell;
import dev.joist.job.RunFailedException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Planning reads each file's head once, and the run fails unless the file then stays as it is. */
class ChangedInputTest {
  private static final String OLD = "k,v\n1,old\n2,12";

  private Shell shell;

  enum Change {
    REPLACED(
        file -> {
          Path next = Files.writeString(file.resolveSibling(".next"), "k,v\n1,newer\n2,newer\n");
          Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        }),
    REWRITTEN_WITH_ITS_SIZE_AND_TIME(
        file -> {
          FileTime time = Files.getLastModifiedTime(file);
          Files.writeString(file, "v,k\nold,1\n12,2");
          Files.setLastModifiedTime(file, time);
        }),
    REWRITTEN_WITH_A_BAD_ROW(file -> Files.writeString(file, "k,v\n1,o,d\n2,12")),
    FINISHED(file -> Files.writeString(file, "345.67\n", StandardOpenOption.APPEND)),
    TRUNCATED(file -> Files.writeString(file, "k,v\n")),
    DELETED(Files::delete);

    private final IOConsumer<Path> action;

    Change(IOConsumer<Path> action) {
      this.action = action;
    }
  }

  @BeforeEach
  void writeInputs(@TempDir Path folder) throws IOException {
    shell = new Shell(folder).write("r.csv", "k,b\n1,x\n").write("in/a.csv", "k,v\n0,kept\n");
  }

  private void assertRefused(FaultInjector.Action change) {
    FileJoin join =
        FileJoin.of(Jobs.of(shell, "in", step -> step))
            .withStorageLayer(
                FaultInjector.once(call -> call.is("createDirectory", "blocks"), change));
    RunFailedException failure =
        assertThrows(RunFailedException.class, () -> join.run(ProfileOptions.create()));
    assertThat(failure.getMessage(), startsWith(shell.path("in/b.csv") + " changed while"));
    assertFalse(Files.exists(shell.path("out.csv")));
  }

  @ParameterizedTest
  @EnumSource
  void aFileThatChangesAfterPlanningIsNamedAndNothingIsPublished(Change change) throws IOException {
    shell.write("in/b.csv", OLD);
    assertRefused(() -> change.action.accept(shell.path("in/b.csv")));
  }

  @Test
  void soIsOneThatWasStillEmpty() throws IOException {
    shell.write("in/b.csv", "");
    assertRefused(() -> shell.write("in/b.csv", OLD));
  }

  @Test
  void planningOpensEachFileOnceAndOnSeveralThreads() throws IOException {
    for (int part = 0; part < 8; part++) {
      String text = "A title\nk,v\n" + rows(0, 20_000, "%d,value\n");
      shell.write("in/plain" + part + ".csv", text);
      try (OutputStream out =
          new GZIPOutputStream(Files.newOutputStream(shell.path("in/" + part + ".csv.gz")))) {
        out.write(text.getBytes(UTF_8));
      }
    }
    Map<String, Integer> opened = new ConcurrentHashMap<>();
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    FaultInjector counter =
        FaultInjector.always(
            call -> {
              if (call.is("open", "/in/") && call.within("FileSourceOpener")) {
                opened.merge(call.arguments().split(",")[0], 1, Integer::sum);
                threads.add(Thread.currentThread());
              }
              return false;
            },
            () -> {});
    FileJoin join = FileJoin.of(Jobs.of(shell, "in", step -> step)).withStorageLayer(counter);

    assertEquals(16 * 20_000 + 1, join.run(ProfileOptions.create()).outputRows());
    assertEquals(17, opened.size());
    assertEquals(List.of(1), opened.values().stream().distinct().toList());
    assertFalse(threads.size() < 3, threads::toString);
  }
}
