package dev.joist.source.database;

import static dev.joist.source.database.Server.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@NeedsServers
class MariaDbTest {
  @TempDir Path folder;
  private Server server;

  @BeforeEach
  void emptyTheDatabase() throws IOException, SQLException {
    server = Server.mariaDb(folder);
    server.execute("DROP DATABASE joist", "CREATE DATABASE joist CHARACTER SET utf8mb4");
  }

  @Test
  void noValueIsChangedByTheDriverOrByTheZoneOfTheJvm()
      throws IOException, InterruptedException, SQLException {
    server.execute(
        "SET sql_mode = 'ALLOW_INVALID_DATES', time_zone = '+01:00'",
        """
        CREATE TABLE `a ``b`(k int, flag tinyint(1), big bigint unsigned, bits bit(64), f float, price decimal(9,2), y year,
          skipped datetime, at timestamp NULL, clock time(3), span time, zero date, impossible datetime, c char(5), b blob, j json)""",
        """
        INSERT INTO `a ``b` VALUES (1, 5, 18446744073709551615, 18446744073709551615, 1.2345678, 1.5, 2026,
          '2026-03-29 02:30', '2026-03-29 03:30', '01:02:03.005', '838:59:59', '0000-00-00', '2026-02-31', '😀', x'00ff', '{"a": 1}')""");

    Shell.Result result =
        server.joinApart(
            Map.of("MYSQL_PWD", server.password(), "TZ", "Europe/Berlin"),
            "--table",
            "joist.a `b",
            "--output-format",
            "jsonl");

    assertEquals(
        """
        {"k":1,"flag":5,"big":18446744073709551615,"bits":18446744073709551615,"f":1.2345678,"price":1.50,"y":2026,\
        "skipped":"2026-03-29T02:30:00","at":"2026-03-29T02:30:00Z","clock":"01:02:03.005","span":"838:59:59","zero":"0000-00-00",\
        "impossible":"2026-02-31 00:00:00","c":"😀","b":"\\\\x00\\\\xFF","j":{"a":1}}
        """,
        result.out(),
        result.err());
  }

  @Test
  void aQueryWithDatesKeepsItsOrderAndItsLimit() throws SQLException {
    server.execute(
        "CREATE TABLE t(k int PRIMARY KEY, d date)",
        "INSERT INTO t VALUES (1, '2026-01-01'), (2, '2026-01-02')");

    assertEquals(
        "k,d\n2,2026-01-02\n1,2026-01-01\n",
        server.join("--query", "SELECT * FROM t ORDER BY k DESC -- newest").out());
    assertEquals(
        "k,d\n-2,2026-01-02\n",
        server.join("--query", "SELECT -k AS k, d FROM t ORDER BY k LIMIT 1").out());
  }

  @Test
  void aServersLimitOnRowsIsLifted() throws SQLException {
    server.execute("CREATE TABLE t AS SELECT seq AS k FROM seq_1_to_2");
    String url =
        "jdbc:"
            + server.url().replace("joist@", "")
            + "?user=joist&sessionVariables=sql_select_limit=1";

    assertEquals("k\n1\n2\n", server.at(url).join().out());
  }

  @Test
  void aResultLargerThanTheHeapIsStreamed() throws IOException, InterruptedException {
    Shell.Result result =
        server.joinApart(
            Map.of("MYSQL_PWD", server.password()),
            "--query",
            "SELECT seq AS k, repeat('x', 1000) AS pad FROM seq_1_to_150000",
            "--how",
            "inner");

    assertEquals("k,pad\n1," + "x".repeat(1000) + "\n", result.out(), result.err());
  }

  @Test
  void aQueryCanNeverWrite() throws SQLException {
    server.execute(
        "CREATE TABLE t AS SELECT 1 AS k",
        "CREATE FUNCTION wipe() RETURNS int BEGIN DELETE FROM t; RETURN 1; END");
    Server permissive =
        server.at(
            "jdbc:" + server.url().replace("joist@", "") + "?user=joist&allowMultiQueries=true");

    for (String query :
        List.of(
            "DELETE FROM t RETURNING k",
            "/*! CREATE OR REPLACE TABLE t */ SELECT 2 AS k",
            "SELECT wipe() AS k",
            "SELECT k FROM t INTO OUTFILE 'written'",
            "SELECT 1 AS k; SET SESSION TRANSACTION READ WRITE; COMMIT; DELETE FROM t")) {
      assertFails(2, "--query", permissive.join("--query", query));
    }
    assertEquals("1", server.ask("SELECT k FROM t"));
  }

  @Test
  @Timeout(60)
  void aKilledConnectionFailsTheRunAndPublishesNothing() throws IOException, SQLException {
    String query = "SELECT seq AS k, IF(seq = 50000, sleep(50), 0) FROM seq_1_to_100000";
    CompletableFuture<Shell.Result> run =
        CompletableFuture.supplyAsync(() -> server.join("--query", query, "-o", "~/out.csv"));
    String sleeper = null;
    while (sleeper == null && !run.isDone()) {
      sleeper =
          server.ask("SELECT id FROM information_schema.processlist WHERE state = 'User sleep'");
    }

    server.execute("KILL " + sleeper);

    assertFails(1, "was lost", run.join());
    assertEquals(List.of("r.csv"), server.shell().files());
  }
}
