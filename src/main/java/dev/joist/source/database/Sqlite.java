package dev.joist.source.database;

import dev.joist.job.BadDataException;
import dev.joist.job.JoistException;
import dev.joist.job.RunFailedException;
import dev.joist.kernel.type.ColumnType;
import dev.joist.source.database.spool.DatabaseColumn;
import dev.joist.source.database.spool.Spool;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/** SQLite, in which any column may hold any kind of value. So the values decide its type. */
record Sqlite(String name, String url) implements Database {
  private static final String OPEN_READ_ONLY = "1";
  private static final String BUSY_MILLIS = "30000";
  private static final int BUSY = 5;
  private static final int CORRUPT = 11;
  private static final int NOT_A_DATABASE = 26;

  @Override
  public Connection connect() throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("open_mode", OPEN_READ_ONLY);
    properties.setProperty("busy_timeout", BUSY_MILLIS);
    return Drivers.connect(
        Drivers.named("org.sqlite.JDBC", "An SQLite database", "org.xerial:sqlite-jdbc"),
        url,
        properties,
        connection -> Database.execute(connection, "PRAGMA query_only = true", "BEGIN"));
  }

  @Override
  public List<DatabaseColumn> describe(Connection connection, Relation relation)
      throws SQLException {
    List<DatabaseColumn> columns = JdbcColumns.of(connection, relation.selectAll(), Sqlite::column);
    if (relation instanceof Relation.Query query) {
      JdbcColumns.of(connection, query.nested(), Sqlite::column);
    }
    return columns;
  }

  /** Until its values are seen a column counts as text, of which a job may ask the most. */
  private static DatabaseColumn column(ResultSetMetaData columns, int number) throws SQLException {
    return new DatabaseColumn(
        columns.getColumnLabel(number),
        columns.getColumnTypeName(number).equals("BLOB")
            ? JdbcColumns.BYTES
            : ColumnType.Simple.TEXT,
        false);
  }

  @Override
  public Spool read(Connection connection, Fetch fetch) throws SQLException, IOException {
    List<SqliteValues> values =
        fetch.columns().stream().map(column -> new SqliteValues(column, name)).toList();
    Spool spool = new JdbcReader(connection, fetch, values, 0).read();
    return new Spool(values.stream().map(SqliteValues::found).toList(), spool.blocks());
  }

  @Override
  public Optional<JoistException> explain(SQLException failure) {
    return switch (failure.getErrorCode()) {
      case CORRUPT, NOT_A_DATABASE ->
          Optional.of(
              new BadDataException(
                  name
                      + " is damaged or cut off, as SQLite finds. Fetch or write the file again."));
      case BUSY ->
          Optional.of(
              new RunFailedException(
                  name + " is locked by a writer. Run the join when that has finished.", null));
      default -> Optional.empty();
    };
  }
}
