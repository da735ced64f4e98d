package dev.joist.source.database;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void writeTheOtherSide() throws IOException {
    shell = new Shell(folder).write("r.csv", "k\n1\n2\n");
  }

  private Connection open() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + shell.path("l.db") + "?synchronous=off");
  }

  private void create(String... statements) throws SQLException {
    try (Connection connection = open()) {
      Database.execute(connection, statements);
    }
  }

  private Shell.Result join(String... options) {
    return shell.run("join ~/l.db ~/r.csv --on k --runner local --quiet", options);
  }

  private static void assertRefused(int exit, String words, Shell.Result result) {
    assertEquals(exit, result.exit(), result.err());
    assertTrue(result.err().contains(words), result.err());
  }

  @Test
  void theValuesDecideTheTypesAndNoneIsChanged() throws SQLException {
    create(
        "CREATE TABLE t(k integer, words integer, mixed numeric, reals real, bytes text, codes text, absent blob)",
        "INSERT INTO t VALUES (1, 'abc', 9007199254740993, 0.1 + 0.2, x'00ff', '007', NULL)",
        "INSERT INTO t VALUES (2, 5, 0.5, 9e999, x'', '', NULL)");

    assertEquals(
        """
        {"k":1,"words":"abc","mixed":9007199254740993,"reals":0.30000000000000004,"bytes":"\\\\x00\\\\xFF","codes":"007","absent":null}
        {"k":2,"words":"5","mixed":0.5,"reals":"Infinity","bytes":"","codes":"","absent":null}
        """,
        join("--output-format", "jsonl").out());
  }

  @Test
  void aColumnThatCannotBeReadMattersOnlyIfItIsUsed() throws SQLException {
    create(
        "CREATE TABLE t(k, mixed, broken)",
        "INSERT INTO t VALUES (1, x'31', CAST(x'ff' AS text)), (2, '1', '')");

    assertRefused(
        3, "\"mixed\" of l.db holds both blobs and other values", join("--select", "k,mixed"));
    assertRefused(
        3, "\"broken\" of l.db holds text that is not UTF-8", join("--select", "k,broken"));
    assertEquals("k\n1\n2\n", join("--select", "k").out());
    assertEquals(0, shell.run("explain ~/l.db ~/r.csv --on k --runner local").exit());
    assertRefused(2, "has no column \"nope\"", join("--select", "k,mixed,nope"));
  }

  @Test
  void expressionsAndUnpivotingGetTheColumnsThatTheyRead() throws SQLException {
    create(
        "CREATE TABLE t(unused, k, wanted, factor, a, b)",
        "INSERT INTO t VALUES (0, 1, 1, 10, 3, 4), (0, 2, 0, 10, 5, 6)");

    assertEquals(
        "k,name,product,from\n1,a,30,\"table \"\"t\"\" of l.db\"\n1,b,40,\"table \"\"t\"\" of l.db\"\n",
        join(
                "--left-unpivot",
                "a,b=name,value",
                "--left-filter",
                "wanted = 1",
                "--left-add",
                "product = value * factor",
                "--left-file-column",
                "from",
                "--select",
                "k,name,product,from")
            .out());
  }

  @Test
  void anAsOfJoinComparesTheFetchedValues() throws IOException, SQLException {
    create("CREATE TABLE t(since, rate)", "INSERT INTO t VALUES (9, 'low'), (10, 'high')");
    shell.write("r.csv", "at\n9\n100\n");

    assertEquals(
        "rate\nlow\nhigh\n",
        shell.run("join ~/r.csv ~/l.db --as-of at>=since --select rate --runner local").out());
  }

  @Test
  void aTableIsChosenByItsNameWhichIsNeverTakenForSql() throws SQLException {
    create(
        "CREATE TABLE \"a \"\"b\"\"; --\"(k)",
        "INSERT INTO \"a \"\"b\"\"; --\" VALUES (2)",
        "CREATE VIEW orders AS SELECT 1 AS k");

    assertEquals("k\n2\n", join("--table", "a \"b\"; --").out());
    assertEquals("k\n1\n", join("--table", "ORDERS").out());
    assertRefused(2, "The nearest is \"orders\".", join("--table", "orders WHERE 0"));
    assertRefused(2, "Choose one with --table", join());
    assertRefused(2, "both --table and --query", join("--table", "orders", "--query", "SELECT 1"));
  }

  @Test
  void aQueryCanOnlyBeOneStatementThatReads() throws SQLException {
    create("CREATE TABLE t(k)", "INSERT INTO t VALUES (1), (2)");

    for (String query :
        List.of(
            "DELETE FROM t RETURNING k",
            "WITH a AS (SELECT 1) DELETE FROM t RETURNING k",
            "SELECT k FROM t; DELETE FROM t",
            "SELECT nope FROM t")) {
      assertRefused(2, "--query", join("--query", query));
    }
    assertEquals("k\n2\n1\n", join("--query", "/* both */ SELECT k FROM t ORDER BY k DESC;").out());
  }

  @Test
  void committedRowsInTheWriteAheadLogAreReadAndOthersAreNot() throws SQLException {
    try (Connection writer = open()) {
      Database.execute(
          writer,
          "PRAGMA journal_mode = wal",
          "CREATE TABLE t(k)",
          "INSERT INTO t VALUES (1)",
          "BEGIN",
          "INSERT INTO t VALUES (2)");

      assertEquals("k\n1\n", join().out());
    }
  }

  @Test
  void aFileThatIsCutOffOrOneOfSeveralIsRefused() throws IOException, SQLException {
    create("CREATE TABLE t(k, pad)", "INSERT INTO t VALUES (1, zeroblob(20000))");
    shell.write("l2.db", Arrays.copyOf(Files.readAllBytes(shell.path("l.db")), 10_000));

    assertRefused(
        3, "l2.db is damaged or cut off", shell.run("join ~/l2.db ~/r.csv --on k --runner local"));
    assertRefused(
        3,
        "can only be an input by itself",
        shell.run("join ~/*.db ~/r.csv --on k --runner local"));
  }
}
