package dev.joist.source.database;

import dev.joist.job.InvalidJobException;
import dev.joist.kernel.type.ColumnType;
import dev.joist.source.database.spool.DatabaseColumn;
import dev.joist.source.database.spool.Spool;
import java.io.IOException;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/** MariaDB and MySQL, through MariaDB's driver. */
final class MariaDb implements Database {
  /** The server sends its rows unasked, so a small number costs no round trips. */
  private static final int FETCH_SIZE = 32;

  /**
   * Only statements that the server prepares give all the digits of a float. The driver would also
   * make a boolean of {@code tinyint(1)} and a date of a year.
   */
  private static final String OPTIONS =
      "useServerPrepStmts=true&allowMultiQueries=false&allowLocalInfile=false&tinyInt1isBit=false&yearIsDateType=false&transactionReplay=false";

  private static final ColumnType BITS = new ColumnType.Int(Long.SIZE, false);

  private final String url;
  private final String jdbcUrl;
  private final Properties properties = new Properties();

  MariaDb(String url, Map<String, String> environment) {
    this.url = url;
    jdbcUrl =
        ServerUrl.withLast(
            ServerUrl.isJdbc(url)
                ? url.replaceFirst("(?i)^jdbc:mysql:", "jdbc:mariadb:")
                : translate(),
            OPTIONS);
    String password = environment.getOrDefault("MYSQL_PWD", environment.get(PASSWORD));
    if (password != null) {
      properties.setProperty("password", password);
    }
  }

  private String translate() {
    Map<String, String> settings = ServerUrl.parse(url, Set.of("user", "sslmode", "sslrootcert"));
    String mode =
        settings.getOrDefault(
            "sslmode", settings.containsKey("sslrootcert") ? "verify-full" : "disable");
    properties.setProperty(
        "sslMode",
        switch (mode) {
          case "disable", "verify-ca", "verify-full" -> mode;
          case "require" -> settings.containsKey("sslrootcert") ? "verify-ca" : "trust";
          default ->
              throw new InvalidJobException(
                  url
                      + " has an unknown sslmode. Give disable, require, verify-ca or verify-full.");
        });
    Map.of("user", "user", "dbname", "database", "sslrootcert", "serverSslCert")
        .forEach(
            (name, property) ->
                Optional.ofNullable(settings.get(name))
                    .ifPresent(value -> properties.setProperty(property, value)));
    return "jdbc:mariadb://" + ServerUrl.address(settings, url) + "/";
  }

  @Override
  public String name() {
    return url;
  }

  @Override
  public String passwordSources() {
    return "MYSQL_PWD or " + PASSWORD;
  }

  @Override
  public Connection connect() throws SQLException {
    return Drivers.connect(
        Drivers.named(
            "org.mariadb.jdbc.Driver", "MySQL or MariaDB", "org.mariadb.jdbc:mariadb-java-client"),
        jdbcUrl,
        properties,
        connection ->
            Database.execute(
                connection,
                // A server's own sql_select_limit would cut the rows off without a word.
                "SET time_zone = '+00:00', sql_select_limit = 18446744073709551615",
                "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
                "START TRANSACTION READ ONLY"));
  }

  /** The server prepares only single statements, and one that writes to a file has no columns. */
  @Override
  public List<DatabaseColumn> describe(Connection connection, Relation relation)
      throws SQLException {
    return JdbcColumns.of(connection, relation.selectAll(), MariaDb::column);
  }

  private static DatabaseColumn column(ResultSetMetaData columns, int number) throws SQLException {
    DatabaseColumn standard = JdbcColumns.standard(columns, number);
    ColumnType type =
        switch (columns.getColumnTypeName(number).toUpperCase(Locale.ROOT)) {
          case "TIMESTAMP" -> new ColumnType.Timestamp(6, true);
          case "BIT" -> BITS;
          case "JSON" -> ColumnType.Simple.JSON_TEXT;
          case "UUID" -> ColumnType.Simple.UUID;
          default -> standard.type();
        };
    return new DatabaseColumn(standard.name(), type, standard.padded());
  }

  @Override
  public Spool read(Connection connection, Fetch fetch) throws SQLException, IOException {
    return JdbcReader.read(
        connection,
        fetch,
        fetch.columns().stream().map(column -> copier(column.type())).toList(),
        FETCH_SIZE);
  }

  /** The driver's objects turn a zero date into null, and cut a time down to one day. */
  private static JdbcReader.Copier copier(ColumnType type) {
    if (type.equals(BITS)) {
      return JdbcReader.spelling(
          (row, number) -> Objects.toString(row.getObject(number, BigInteger.class), null));
    }
    return type.isZoneless() || type.isInstant() || type instanceof ColumnType.Time
        ? JdbcReader.spelling(ResultSet::getString)
        : JdbcReader.standard(type);
  }
}
