package dev.joist.source.lake;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import dev.joist.format.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Examples that read the table in the folder {@code t}. */
abstract class TableExamples extends Examples {
  DuckDb duck;

  @BeforeEach
  void openDuckDb() throws SQLException, IOException {
    duck = new DuckDb(shell.path(""));
    shell.write("none.csv", "k\n");
  }

  @AfterEach
  void closeDuckDb() throws SQLException {
    duck.close();
  }

  /** Prints the rows at a path, which has a column k. */
  Shell.Result rowsAt(String path, String... options) {
    return shell.run(
        "join ~/" + path + " ~/none.csv --on k --how anti --runner local --report ~/report.json",
        options);
  }

  Shell.Result rows(String... options) {
    return rowsAt("t", options);
  }

  /** Returns a number that the last report has for the table. */
  long reported(String field) throws IOException {
    return new ObjectMapper()
        .readTree(shell.read("report.json"))
        .at("/inputs/left")
        .required(field)
        .longValue();
  }

  static void assertFails(int exit, String message, Shell.Result result) {
    assertEquals(exit, result.exit(), result.err());
    assertEquals("", result.out());
    assertSays(message, result);
  }

  static void cut(Path file, int bytes) throws IOException {
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - bytes));
  }
}
