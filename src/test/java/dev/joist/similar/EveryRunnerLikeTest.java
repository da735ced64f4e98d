package dev.joist.similar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import dev.joist.kernel.similar.MadeUpNames;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("runners")
class EveryRunnerLikeTest {
  @Test
  void scoresDoNotDependOnTheRunnerTheSplitsOrTheShards(@TempDir Path folder) throws IOException {
    MadeUpNames names = MadeUpNames.of(5, false, 2_200, 0.6);
    Shell shell =
        new Shell(folder)
            .write("l.csv", "name\n" + String.join("\n", names.left()) + "\n")
            .write("r.csv", "name\n" + String.join("\n", names.right()) + "\n");
    String join = "join ~/l.csv ~/r.csv --on name --else-like name --pair --how full --review ";
    Shell.Result local = shell.run(join + "~/local.csv --runner local");
    Shell.Result other = shell.run(join + "~/other.csv --split-size 16k --task-memory 256k");
    assertTrue(local.out().contains(",0.9"), local.err());
    assertEquals(local.out(), other.out(), other.err());
    assertEquals(shell.read("local.csv"), shell.read("other.csv"));
  }
}
