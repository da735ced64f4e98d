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
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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

  private static final int SYNTAX_ERROR = 1064;
  private static final String ALL_ROWS = "18446744073709551615";
  private static final Pattern ORDER = Pattern.compile("(?i)\\border\\b");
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
                "SET time_zone = '+00:00', sql_select_limit = " + ALL_ROWS,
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
    List<JdbcReader.Copier> copiers =
        fetch.columns().stream().map(column -> copier(column.type())).toList();
    JdbcReader reader = new JdbcReader(connection, fetch, copiers, FETCH_SIZE);
    if (fetch.columns().stream().noneMatch(column -> isMoment(column.type()))) {
      return reader.read();
    }
    Relation relation =
        fetch.relation() instanceof Relation.Query query
            ? keepingOrder(connection, query)
            : fetch.relation();
    return reader.read(
        fetch.columns().stream()
            .map(MariaDb::selected)
            .collect(Collectors.joining(", ", "SELECT ", " FROM " + relation.from())));
  }

  /**
   * The driver changes such values: it passes them through the JVM's zone, rolls impossible dates
   * over, and drops the zeros that begin a time's fraction. So the server must spell them.
   */
  private static boolean isMoment(ColumnType type) {
    return type.isZoneless() || type.isInstant() || type instanceof ColumnType.Time;
  }

  private static String selected(DatabaseColumn column) {
    String name = TableName.quote(column.name(), "`");
    return isMoment(column.type()) ? "CAST(" + name + " AS CHAR)" : name;
  }

  /** MariaDB ignores the order of a subquery that has no limit, so this adds one. */
  private static Relation keepingOrder(Connection connection, Relation.Query query)
      throws SQLException {
    String sql = query.selectAll().strip();
    // After a query in parentheses, older servers let a limit replace the one inside.
    if (!ORDER.matcher(sql).find() || (sql.startsWith("(") && sql.endsWith(")"))) {
      return query;
    }
    Relation limited = new Relation.Query(sql + "\nLIMIT " + ALL_ROWS);
    try {
      JdbcColumns.of(connection, limited.selectAll(), MariaDb::column);
      return limited;
    } catch (SQLException failure) {
      // It has a limit of its own.
      if (failure.getErrorCode() == SYNTAX_ERROR) {
        return query;
      }
      throw failure;
    }
  }

  private static JdbcReader.Copier copier(ColumnType type) {
    if (type.equals(BITS)) {
      // The driver takes the highest of 64 bits for a sign.
      return JdbcReader.spelling(
          (row, number) ->
              Optional.ofNullable(row.getObject(number, BigInteger.class))
                  .map(bits -> Long.toUnsignedString(bits.longValue()))
                  .orElse(null));
    }
    return isMoment(type) ? JdbcReader.spelling(ResultSet::getString) : JdbcReader.standard(type);
  }
}
