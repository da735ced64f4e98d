package dev.joist.source.database;

import dev.joist.job.JoistException;
import dev.joist.source.database.spool.DatabaseColumn;
import dev.joist.source.database.spool.Spool;
import dev.joist.table.SizeEstimate;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;

/**
 * One database, and how to read its kind. The defaults use nothing but JDBC. It holds nothing open.
 */
interface Database {
  /** The variable that holds the password of any kind of database. */
  String PASSWORD = "JOIST_DB_PASSWORD";

  /** Returns what messages call it. */
  String name();

  /** Returns where it looks for a password, for a message. */
  default String passwordSources() {
    return PASSWORD;
  }

  /** Returns a connection in a transaction that has one snapshot and cannot write. */
  Connection connect() throws SQLException;

  /** Ends the transaction without committing it. */
  default void disconnect(Connection connection) throws SQLException {
    connection.close();
  }

  default List<TableName> tables(Connection connection) throws SQLException {
    return TableName.list(connection);
  }

  /**
   * Returns the columns, and reads no row. It fails for a query that is not one that only reads.
   */
  List<DatabaseColumn> describe(Connection connection, Relation relation) throws SQLException;

  /** Returns the size that the database's statistics suggest, if it has any. */
  default Optional<SizeEstimate> estimate(Connection connection, Relation relation)
      throws SQLException {
    return Optional.empty();
  }

  /** Returns sentences for the summary. */
  default List<String> notes(Connection connection, Relation relation) throws SQLException {
    return List.of();
  }

  /** Is called on a new connection, before anything else, if {@link #read} is to follow. */
  default void prepareToRead(Connection connection, Relation relation) throws SQLException {}

  Spool read(Connection connection, Fetch fetch) throws SQLException, IOException;

  /** Returns the error for a failure that only this kind of database has, if it is one. */
  default Optional<JoistException> explain(SQLException failure) {
    return Optional.empty();
  }

  /** Returns a driver's message without anything that must not be shown. */
  default String withoutSecrets(String message) {
    return message;
  }

  /** Runs Joist's own statements in turn. */
  static void execute(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
