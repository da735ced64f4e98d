package dev.joist.source.database;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.words.DatabaseUrls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordInUrlTest {
  private static final String URL = "postgresql://me:hunter2@127.0.0.1:1/db";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "join " + URL + " ~/r.csv --on k",
        "join ~/r.csv ~/r.csv " + URL + " --no-such-option",
        "join ~/r.csv ~/r.csv --on k -o " + URL,
        "run ~/job.yaml --set login=me --input a=" + URL,
        "run ~/job.yaml --set login=me:hunter2",
        "run ~/job.yaml"
      })
  void itIsRefusedAndReachesNeitherTheErrorNorTheReport(String command) throws IOException {
    Shell shell = new Shell(folder).write("r.csv", "k\n1\n");
    shell.write(
        "job.yaml",
        """
        params: {login: "me:hunter2"}
        inputs:
          a: {path: "postgresql://${login}@127.0.0.1:1/db"}
          b: {path: r.csv}
        joins: [{with: b, on: k}]
        """);

    Shell.Result result = shell.run(command + " --verbose --report ~/report.json");

    assertEquals(2, result.exit());
    for (String shown : List.of(result.err(), shell.read("report.json"))) {
      assertTrue(shown.contains("PGPASSWORD"), shown);
      assertFalse(shown.contains("hunter2"), shown);
    }
  }

  @Test
  void theLibraryRefusesItToo() {
    assertEquals(
        DatabaseUrls.PASSWORD_REFUSAL,
        assertThrows(InvalidJobException.class, () -> Input.of("a", URL)).getMessage());
  }
}
