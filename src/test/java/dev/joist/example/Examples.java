package dev.joist.example;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the examples share: a folder to run the command in, and ways to state its result. */
public abstract class Examples {
  /** A right input for the examples that are about the left. */
  protected static final String NAMES = "k,name\n1,one\n2,two\n";

  protected Shell shell;

  @BeforeEach
  void openShell(@TempDir Path folder) throws IOException {
    shell = new Shell(folder.toRealPath()).write("r.csv", NAMES);
  }

  /** Joins a text, as l.csv, with {@link #NAMES} on k. */
  protected Shell.Result read(String left, String options, String... more) throws IOException {
    return shell.join(left, NAMES, "--on k " + options, more);
  }

  /** Joins what is at a path in the folder with {@link #NAMES} on k. */
  protected Shell.Result readPath(String path, String options) {
    return shell.run("join ~/" + path + " ~/r.csv --on k " + options);
  }

  protected static void assertOutput(String expected, Shell.Result result) {
    assertEquals(0, result.exit(), result.err());
    assertEquals(expected, result.out());
  }

  protected static void assertLinesInAnyOrder(String expected, Shell.Result result) {
    assertEquals(0, result.exit(), result.err());
    assertThat(result.lines(), containsInAnyOrder(expected.lines().toArray()));
  }

  protected static void assertSays(String expected, Shell.Result result) {
    assertThat(result.err(), containsString(expected));
  }

  protected static void assertWrongRequest(String message, Shell.Result result) {
    assertEquals(new Shell.Result(2, "", "joist: " + message + "\n"), result);
  }

  protected static void assertBadData(String message, Shell.Result result) {
    assertEquals(new Shell.Result(3, "", "joist: " + message + "\n"), result);
  }
}
