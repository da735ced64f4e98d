package dev.joist.source.database;

import dev.joist.source.database.spool.DatabaseColumn;
import dev.joist.source.database.spool.Spool;
import dev.joist.table.SizeEstimate;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.postgresql.core.BaseStatement;
import org.postgresql.core.QueryExecutor;

/** PostgreSQL, whose rows are read with {@code COPY}. */
final class PostgreSql implements Database {
  private static final String TABLES =
      """
      SELECT nspname, relname, pg_catalog.pg_table_is_visible(c.oid)
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
      WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(pg_|information_schema$)'
      ORDER BY 3 DESC, 1, 2""";

  private final String url;
  private final PostgresLogin login;

  private PostgreSql(String url, PostgresLogin login) {
    this.url = url;
    this.login = login;
  }

  static Database at(String url, Map<String, String> environment) {
    return new PostgreSql(url, new PostgresLogin(url, environment));
  }

  @Override
  public String name() {
    return url;
  }

  @Override
  public String passwordSources() {
    return "PGPASSWORD, .pgpass or " + PASSWORD;
  }

  @Override
  public Connection connect() throws SQLException {
    return Drivers.connect(
        new org.postgresql.Driver(), login.jdbcUrl(), login.properties(), PostgreSql::begin);
  }

  /**
   * Settles how values are spelled, whatever the server's defaults are. None of this takes the
   * snapshot yet.
   */
  private static void begin(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    Database.execute(
        connection,
        """
        SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
        SET LOCAL TimeZone = 'UTC';
        SET LOCAL IntervalStyle = iso_8601;
        SET LOCAL extra_float_digits = 3;
        SET LOCAL bytea_output = hex;
        SET LOCAL synchronize_seqscans = off""");
  }

  @Override
  public List<TableName> tables(Connection connection) throws SQLException {
    List<TableName> tables = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(TABLES)) {
      while (rows.next()) {
        tables.add(new TableName(rows.getString(1), rows.getString(2), rows.getBoolean(3)));
      }
    }
    return tables;
  }

  /**
   * A prepared statement would take the operator {@code ?} of JSON for a parameter, so the driver's
   * own call is used.
   */
  @Override
  public List<DatabaseColumn> describe(Connection connection, Relation relation)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      BaseStatement describer = statement.unwrap(BaseStatement.class);
      int flags = QueryExecutor.QUERY_DESCRIBE_ONLY | QueryExecutor.QUERY_ONESHOT;
      describer.executeWithFlags(relation.selectAll(), flags);
      if (relation instanceof Relation.Query query) {
        describer.executeWithFlags(query.nested(), flags);
      }
      ResultSet none = statement.getResultSet();
      return JdbcColumns.of(none == null ? null : none.getMetaData(), PostgresTypes::column);
    } catch (IndexOutOfBoundsException unexpectedParameter) {
      throw new SQLException("it has a parameter, such as $1", "42P02");
    }
  }

  @Override
  public Optional<SizeEstimate> estimate(Connection connection, Relation relation)
      throws SQLException {
    return relation instanceof Relation.Table table
        ? PostgresTable.of(connection, table).estimate()
        : Optional.empty();
  }

  @Override
  public List<String> notes(Connection connection, Relation relation) throws SQLException {
    return relation instanceof Relation.Table table
            && PostgresTable.of(connection, table).hidesRows()
        ? List.of(
            table.describe()
                + " has row-level security, so only the rows that this user may see were read.")
        : List.of();
  }

  /**
   * Locks a table before the snapshot is taken. If it were truncated or rewritten between the two,
   * the snapshot would find it empty.
   */
  @Override
  public void prepareToRead(Connection connection, Relation relation) throws SQLException {
    if (relation instanceof Relation.Table table) {
      try {
        Database.execute(connection, "LOCK TABLE " + table.from() + " IN ACCESS SHARE MODE");
      } catch (SQLException unlockable) {
        // Materialized views and foreign tables cannot be locked, nor a table of which only some
        // columns are granted.
        if (!Objects.toString(unlockable.getSQLState(), "").matches("(42|0A)...")) {
          throw unlockable;
        }
        connection.rollback();
        begin(connection);
      }
    }
  }

  @Override
  public Spool read(Connection connection, Fetch fetch) throws SQLException, IOException {
    if (fetch.relation() instanceof Relation.Table table) {
      try (ParallelCopy copy = new ParallelCopy(this, connection, table)) {
        return copy.read(fetch);
      }
    }
    // The columns are numbered, since a query may give two of them one name.
    String select =
        "SELECT %s FROM %s (%s)"
            .formatted(
                numbered(fetch.wanted().stream()),
                fetch.relation().from(),
                numbered(IntStream.range(0, fetch.all().size()).boxed()));
    return CopyReader.read(connection, select, fetch);
  }

  private static String numbered(Stream<Integer> columns) {
    return columns.map(column -> "c" + column).collect(Collectors.joining(", "));
  }
}
