package dev.joist.source.database;

import static dev.joist.source.database.Server.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import dev.joist.job.Input;
import dev.joist.source.TextTable;
import dev.joist.source.spi.Source;
import dev.joist.storage.LocationResolver;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NeedsServers
class PostgreSqlTest {
  /** Enough for two ranges. */
  private static final int LARGE_ROWS = 100_000;

  @TempDir Path folder;
  private Server server;

  @BeforeEach
  void emptyTheDatabase() throws IOException, SQLException {
    server = Server.postgreSql(folder);
    server.execute(
        "DROP SCHEMA public CASCADE",
        "CREATE SCHEMA public",
        "GRANT USAGE ON SCHEMA public TO public");
  }

  private void createLarge() throws SQLException {
    server.execute(
        """
        CREATE TABLE large AS SELECT k, (k / 100.0)::numeric(12,2) AS amount, timestamptz '2026-01-01Z' + k * interval '1 s' AS at,
          repeat(md5(k::text), 6) AS note, ''::text AS remark
        FROM generate_series(1, %d) k"""
            .formatted(LARGE_ROWS));
  }

  private Server asReader(String grant) throws SQLException {
    server.execute(
        "DROP ROLE IF EXISTS reader",
        "CREATE ROLE reader LOGIN PASSWORD '" + server.password() + "'",
        "GRANT " + grant + " TO reader");
    return server.as("reader");
  }

  @Test
  void fiveFaultsInACopyAreFoundAndNothingElse() throws SQLException {
    createLarge();
    server.execute(
        "CREATE TABLE copy AS TABLE large",
        "DELETE FROM copy WHERE k = 17",
        "INSERT INTO copy (k) VALUES (200000)",
        "UPDATE copy SET amount = amount + 0.01 WHERE k = 50000",
        "UPDATE copy SET at = at + interval '1 microsecond' WHERE k = 60",
        "UPDATE copy SET remark = NULL WHERE k = 99999");

    Shell.Result result =
        server
            .shell()
            .run(
                "diff %s %s --left-table large --right-table copy --on k"
                    .formatted(server.url(), server.url()));

    assertEquals(
        List.of(
            "added,200000,,,",
            "changed,50000,amount,500.00,500.01",
            "changed,60,at,2026-01-01T00:01:00Z,2026-01-01T00:01:00.000001Z",
            "changed,99999,remark,,",
            "removed,17,,,"),
        result.lines().stream().skip(1).sorted().toList(),
        result.err());
  }

  @Test
  void columnsHaveTheirOwnTypesWhateverTheServersDefaults() throws SQLException {
    server.execute(
        "CREATE DOMAIN price AS numeric(6,2)",
        """
        CREATE TABLE t(k serial, ok bool, f float8, p price, n numeric, hundreds numeric(5,-2), d date, at timestamptz,
          u uuid, b bytea, j jsonb, c char(5), a int[], span interval)""",
        """
        INSERT INTO t VALUES (1, true, 0.1::float8 + 0.2, 1.2, 1.500, 1200, '0044-03-15 BC', '2026-03-01 09:30+01',
          'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '\\x00ff', '{"a": [1]}', 'ab', '{1,NULL}', '-1 day')""");
    Server unusual =
        server.at(
            server.url()
                + "?options=-cbytea_output=escape%20-cextra_float_digits=-5%20-cIntervalStyle=sql_standard");

    assertEquals(
        """
        {"k":1,"ok":true,"f":0.30000000000000004,"p":1.20,"n":1.500,"hundreds":1200,"d":"-0043-03-15","at":"2026-03-01T08:30:00Z",\
        "u":"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11","b":"\\\\x00\\\\xFF","j":{"a":[1]},"c":"ab","a":[1,null],"span":"P-1D"}
        """,
        unusual.join("--output-format", "jsonl").out());
  }

  @Test
  void everyRangeSeesOneSnapshotDespiteAWriteDuringTheRead() throws IOException, SQLException {
    createLarge();
    server.execute("UPDATE large SET amount = 'NaN' WHERE k = 1");
    Database database = PostgreSql.at(server.url(), System.getenv());
    Relation table = new Relation.Table("large", "large");
    Set<List<String>> rows = new HashSet<>();

    try (Connection connection = database.connect()) {
      database.prepareToRead(connection, table);
      Fetch fetch =
          new Fetch(
              table,
              database.describe(connection, table).subList(0, 2),
              List.of(0, 1),
              LocationResolver.local(folder.toString()));
      server.execute(
          "UPDATE large SET amount = -1 WHERE k % 100 = 0",
          "DELETE FROM large WHERE k % 100 = 1", "INSERT INTO large VALUES (0)");
      Source fetched =
          FetchedSource.of(
              Input.of("large"), "large", fetch, database.read(connection, fetch), List.of());
      new TextTable(fetched).forEach(row -> assertTrue(rows.add(row)));
      assertEquals(
          Math.min(2, Runtime.getRuntime().availableProcessors()),
          fetched.parts().get(0).splits(Long.MAX_VALUE).size());
    }

    assertEquals(
        IntStream.rangeClosed(1, LARGE_ROWS)
            .mapToObj(k -> List.of("" + k, k == 1 ? "NaN" : BigDecimal.valueOf(k, 2).toString()))
            .collect(Collectors.toSet()),
        rows);
  }

  @Test
  void aUserWhoMayNotLockTheTableStillGetsAllItsRows() throws SQLException {
    createLarge();

    assertEquals(
        1 + LARGE_ROWS, asReader("SELECT (k) ON large").join("--select", "k").lines().size());
    assertFails(2, "permission denied", server.as("reader").join());
  }

  @Test
  void partitionsHeirsAndViewsAreReadWhole() throws SQLException {
    server.execute(
        "CREATE TABLE parted(k int) PARTITION BY LIST (k)",
        "CREATE TABLE one PARTITION OF parted FOR VALUES IN (1)",
        "CREATE TABLE two PARTITION OF parted FOR VALUES IN (2)",
        "INSERT INTO parted VALUES (1), (2)",
        "CREATE TABLE parent AS SELECT 1 AS k",
        "CREATE TABLE heir() INHERITS (parent)",
        "INSERT INTO heir VALUES (2)",
        "CREATE VIEW \"A \"\"view\"\"; --\" AS TABLE parted",
        "CREATE MATERIALIZED VIEW stored AS TABLE parted");

    for (String table : List.of("parted", "public.parent", "A \"view\"; --", "stored")) {
      assertEquals("k\n1\n2\n", server.join("--table", table).out(), table);
    }
    assertFails(2, "The nearest is \"parent\".", server.join("--table", "parents"));
  }

  @Test
  void rowsThatAPolicyHidesAreMentioned() throws SQLException {
    server.execute(
        "CREATE TABLE t AS SELECT generate_series(1, 2) AS k",
        "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
        "CREATE POLICY p ON t USING (k = 2)");

    Shell.Result result = asReader("SELECT ON t").join();

    assertEquals("k\n2\n", result.out());
    assertTrue(result.err().contains("has row-level security"), result.err());
  }

  @Test
  void onlyARunFetchesAndOnlyTheColumnsThatItUses() throws SQLException {
    String query = "SELECT k, 1 / (k - k) AS failing FROM generate_series(1, 1) k";
    server.execute("CREATE VIEW v AS " + query);

    assertEquals("k\n1\n", server.join("--select", "k").out());
    assertEquals("k\n1\n", server.join("--select", "k", "--query", query).out());
    assertEquals(0, server.shell().run("explain " + server.url() + " ~/r.csv --on k").exit());
    assertFails(2, "has no column \"nope\"", server.join("--select", "failing,nope"));
    assertFails(2, "division by zero", server.join("--query", query));
  }

  @Test
  void aQueryCanNeverWrite() throws SQLException {
    server.execute(
        "CREATE TABLE t AS SELECT 1 AS k",
        "CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM t RETURNING k'");

    for (String query :
        List.of(
            "DELETE FROM t RETURNING k",
            "WITH gone AS (DELETE FROM t RETURNING k) TABLE gone",
            "SELECT wipe() AS k",
            "SELECT set_config('transaction_read_only', 'off', true) || wipe() AS k",
            "SELECT 1 AS k; COMMIT; DELETE FROM t; COMMIT; SELECT 1 AS k",
            "SELECT 1 AS k) q) TO STDOUT; COMMIT; DELETE FROM t; COMMIT; COPY (SELECT * FROM (SELECT 1")) {
      assertFails(2, "--query", server.join("--query", query));
      assertFails(
          2,
          "--query",
          server
              .at("jdbc:" + server.url().replace("joist@", "") + "?preferQueryMode=simple")
              .join("--query", query));
    }
    assertEquals(
        "k,has\n1,true\n",
        server
            .join("--query", "SELECT k, '{\";)\": 1}'::jsonb ? ';)' AS has FROM t -- still there")
            .out());
  }

  @Test
  void aKilledConnectionFailsTheRunAndPublishesNothing() throws IOException {
    String query =
        "SELECT k, CASE k WHEN 50000 THEN pg_terminate_backend(pg_backend_pid()) END FROM generate_series(1, 100000) k";

    assertFails(1, "was lost", server.join("--query", query, "-o", "~/out.csv"));
    assertEquals(List.of("r.csv"), server.shell().files());
  }
}
