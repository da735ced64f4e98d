package dev.joist.source.database;

import dev.joist.job.InvalidJobException;
import dev.joist.source.database.spool.DatabaseColumn;
import dev.joist.source.database.spool.Spool;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.slf4j.LoggerFactory;

/** A database that Joist knows only through JDBC, whose driver the user supplies. */
final class OtherDatabase implements Database {
  private static final int FETCH_SIZE = 1_000;

  private final String url;
  private final Map<String, String> environment;
  private final String password;

  OtherDatabase(String url, Map<String, String> environment) {
    this.url = url;
    this.environment = environment;
    password = environment.getOrDefault(PASSWORD, "");
  }

  @Override
  public String name() {
    return url;
  }

  @Override
  public Connection connect() throws SQLException {
    Properties properties = new Properties();
    if (!password.isEmpty()) {
      properties.setProperty("password", password);
    }
    String user = environment.get("JOIST_DB_USER");
    if (user != null) {
      properties.setProperty("user", user);
    }
    return Drivers.connect(
        Drivers.accepting(url, environment), url, properties, OtherDatabase::begin);
  }

  private static void begin(Connection connection) throws SQLException {
    try {
      connection.setReadOnly(true);
    } catch (SQLException onlyAHint) {
      LoggerFactory.getLogger(OtherDatabase.class)
          .info("The driver has no read-only mode. The transaction is rolled back.");
    }
    DatabaseMetaData abilities = connection.getMetaData();
    if (abilities.supportsTransactions()) {
      int level = Connection.TRANSACTION_REPEATABLE_READ;
      if (abilities.supportsTransactionIsolationLevel(level)
          && connection.getTransactionIsolation() < level) {
        connection.setTransactionIsolation(level);
      }
      connection.setAutoCommit(false);
    }
  }

  /** Some drivers commit when they are closed. */
  @Override
  public void disconnect(Connection connection) throws SQLException {
    try (connection) {
      if (!connection.getAutoCommit()) {
        connection.rollback();
      }
    }
  }

  @Override
  public List<DatabaseColumn> describe(Connection connection, Relation relation)
      throws SQLException {
    if (relation instanceof Relation.Query query) {
      // Some drivers run all but the last statement while they prepare, and each dialect quotes in
      // its own way.
      if (query.selectAll().contains(";")) {
        throw new InvalidJobException(
            "--query holds a semicolon, which could begin a second statement in "
                + url
                + ". Write it without one.");
      }
      JdbcColumns.of(connection, query.nested(), JdbcColumns::standard);
    }
    return JdbcColumns.of(connection, relation.selectAll(), JdbcColumns::standard);
  }

  @Override
  public Spool read(Connection connection, Fetch fetch) throws SQLException, IOException {
    return new JdbcReader(
            connection,
            fetch,
            fetch.columns().stream().map(column -> JdbcReader.standard(column.type())).toList(),
            FETCH_SIZE)
        .read();
  }

  @Override
  public String withoutSecrets(String message) {
    return password.isEmpty() ? message : message.replace(password, "(the password)");
  }
}
