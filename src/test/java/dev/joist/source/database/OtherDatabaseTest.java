package dev.joist.source.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.cli.Shell;
import dev.joist.job.InvalidJobException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB stands for the databases that Joist knows only through JDBC. */
@Tag("slow")
class OtherDatabaseTest {
  @TempDir Path folder;

  /** A driver that only {@code JOIST_CLASSPATH} announces, and whose errors quote the password. */
  public static final class Talkative extends DuckDBDriver {
    @Override
    public boolean acceptsURL(String url) {
      return url.startsWith("jdbc:talkative:");
    }

    @Override
    public Connection connect(String url, Properties login) throws SQLException {
      throw new SQLException("No " + login.get("user") + " with " + login.get("password"), "28000");
    }
  }

  @Test
  void aTableIsReadWithItsTypesAndAQueryCannotChangeIt() throws IOException, SQLException {
    Shell shell = new Shell(folder).write("r.csv", "k\n1\n");
    String url = "jdbc:duckdb:" + shell.path("l.duckdb");
    try (Connection connection = DriverManager.getConnection(url)) {
      Database.execute(
          connection,
          """
          CREATE TABLE t AS SELECT 1 AS k, true AS ok, 1.50::decimal(9,2) AS price, 0.1::double AS f, DATE '2026-03-01' AS "day",
            TIMESTAMPTZ '2026-03-01 09:30:00.005+01' AS "at", TIME '09:30:00' AS clock, 'ab'::blob AS bytes, NULL::double AS absent""");
    }
    String join = "join " + url + " ~/r.csv --on k --output-format jsonl --runner local";

    for (String query :
        List.of(
            "SELECT 1; DELETE FROM t; SELECT 1 AS k",
            "WITH a AS (SELECT 1) DELETE FROM t RETURNING k")) {
      assertEquals(2, shell.run(join, "--query", query).exit(), query);
    }
    Shell.Result result = shell.run(join);
    assertEquals(
        """
        {"k":1,"ok":true,"price":1.50,"f":0.1,"day":"2026-03-01","at":"2026-03-01T08:30:00.005Z","clock":"09:30:00","bytes":"ab","absent":null}
        """,
        result.out(),
        result.err());
  }

  @Test
  void aDriverIsFoundInTheVariableAndItsErrorsLoseThePassword() throws IOException {
    try (ZipOutputStream jar =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("driver.jar")))) {
      jar.putNextEntry(new ZipEntry("META-INF/services/java.sql.Driver"));
      jar.write(Talkative.class.getName().getBytes(UTF_8));
    }

    assertEquals(
        "No JDBC driver takes jdbc:talkative:db. Give the path of its driver's jar in JOIST_CLASSPATH.",
        failure(Map.of()));
    assertEquals(
        "jdbc:talkative:db refused the sign-in: No me with (the password). Check the user, and give the password in JOIST_DB_PASSWORD.",
        failure(
            Map.of(
                "JOIST_CLASSPATH",
                folder + "/*",
                "JOIST_DB_USER",
                "me",
                "JOIST_DB_PASSWORD",
                "hunter2")));
  }

  private static String failure(Map<String, String> environment) {
    Transaction transaction =
        new Transaction(
            new OtherDatabase("jdbc:talkative:db", environment),
            null,
            Transaction.Purpose.DESCRIBE);
    InvalidJobException failure =
        assertThrows(InvalidJobException.class, () -> transaction.run(Connection::getSchema));
    assertNull(failure.getCause());
    return failure.getMessage();
  }
}
