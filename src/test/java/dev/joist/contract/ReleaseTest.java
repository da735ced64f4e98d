package dev.joist.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What was written against release 0.1.0 keeps working. That release made the expected files. */
class ReleaseTest {
  private static final Path RELEASE = Path.of("src/test/resources/dev/joist/release");
  private static final Set<String> FREE =
      Set.of("seconds", "command", "warnings", "notes", "failures", "reject_examples");

  private Shell shell;

  @BeforeEach
  void copyTheJob(@TempDir Path folder) throws IOException {
    shell = new Shell(folder.toRealPath());
    for (String name : new Shell(RELEASE).files()) {
      shell.write(name, Files.readAllBytes(RELEASE.resolve(name)));
    }
  }

  @Test
  void everyPublicSignatureStillHolds() throws IOException {
    List<String> lost = new ArrayList<>(shell.read("expected/api.txt").lines().toList());
    ArchitectureTest.api().forEach(type -> lost.removeAll(Signatures.of(type)));
    assertEquals(List.of(), lost);
  }

  @Test
  void aJobWithEveryKeyWritesTheSameRowsAndReport() throws IOException {
    assertEquals(new Shell.Result(0, "", ""), shell.run("run ~/job.yaml"));
    for (String name : List.of("out.csv", "orders-alone.csv", "people-alone.csv")) {
      assertEquals(
          shell.read("expected/" + name).lines().sorted().toList(),
          shell.read(name).lines().sorted().toList());
    }
    assertReportKept("report.json");
  }

  @Test
  void aFailedCheckWritesTheSameReport() throws IOException {
    assertEquals(
        4,
        shell.run("check ~/left.csv ~/right.csv --on k --expect 1:1 --report ~/check.json").exit());
    assertReportKept("check.json");
  }

  private void assertReportKept(String name) throws IOException {
    ObjectMapper json = new ObjectMapper();
    assertKept(
        "",
        json.readTree(shell.read("expected/" + name)),
        json.readTree(shell.read(name).replace(shell.path("") + "/", "")));
  }

  private static void assertKept(String path, JsonNode then, JsonNode now) {
    assertEquals(then.getNodeType(), now.getNodeType(), path);
    if (FREE.contains(path.substring(path.lastIndexOf('/') + 1))) {
      assertTrue(then.isEmpty() || !now.isEmpty(), path);
    } else if (then.isObject()) {
      then.fieldNames()
          .forEachRemaining(name -> assertKept(path + "/" + name, then.get(name), now.path(name)));
    } else if (then.isArray()) {
      assertEquals(then.size(), now.size(), path);
      for (int i = 0; i < then.size(); i++) {
        assertKept(path + "/" + i, then.get(i), now.get(i));
      }
    } else {
      assertEquals(then, now, path);
    }
  }
}
