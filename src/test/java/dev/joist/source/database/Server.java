package dev.joist.source.database;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Main;
import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A server of {@code scripts/with-databases}, and a folder in which to run the command against it.
 */
record Server(String url, String passwordVariable, Shell shell) {
  static Server postgreSql(Path folder) throws IOException {
    return of("JOIST_TEST_POSTGRESQL", "PGPASSWORD", folder);
  }

  static Server mariaDb(Path folder) throws IOException {
    return of("JOIST_TEST_MARIADB", "MYSQL_PWD", folder);
  }

  private static Server of(String variable, String passwordVariable, Path folder)
      throws IOException {
    return new Server(
        requireNonNull(System.getenv(variable), variable),
        passwordVariable,
        new Shell(folder).write("r.csv", "k\n1\n"));
  }

  static String certificate() {
    return System.getenv("JOIST_TEST_CERTIFICATE");
  }

  String password() {
    return System.getenv(passwordVariable);
  }

  /** Returns it under another URL. */
  Server at(String other) {
    return new Server(other, passwordVariable, shell);
  }

  Server as(String user) {
    return at(url.replace("joist@", user + "@"));
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:" + url.replace("joist@", "").replace("mysql:", "mariadb:"), "joist", password());
  }

  void execute(String... statements) throws SQLException {
    try (Connection connection = connect()) {
      Database.execute(connection, statements);
    }
  }

  /** Returns the first value that a query gives, or null if it gives no row. */
  @Nullable String ask(String query) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      return rows.next() ? rows.getString(1) : null;
    }
  }

  /** Joins it, as the left, on its column {@code k} with a file that has no other column. */
  Shell.Result join(String... options) {
    return shell.run("join " + url + " ~/r.csv --on k --runner local", options);
  }

  /**
   * Does the same in a JVM of its own, which has a small heap, and these variables in place of the
   * password.
   */
  Shell.Result joinApart(Map<String, String> variables, String... options)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "join",
                url,
                "r.csv",
                "--on",
                "k",
                "--runner",
                "local"));
    command.addAll(List.of(options));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(shell.path("").toFile())
            .redirectOutput(shell.path("out").toFile())
            .redirectError(shell.path("err").toFile());
    builder.environment().remove(passwordVariable);
    builder.environment().putAll(variables);
    int exit = builder.start().waitFor();
    return new Shell.Result(exit, shell.read("out"), shell.read("err"));
  }

  static void assertFails(int exit, String words, Shell.Result result) {
    assertEquals(exit, result.exit(), result.err());
    assertTrue(result.err().contains(words), result.err());
    assertEquals("", result.out());
  }
}
