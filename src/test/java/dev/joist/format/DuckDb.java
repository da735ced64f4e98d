package dev.joist.format;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Another tool's view of the files in a test's folder, which SQL names as {@code ~/}. */
public final class DuckDb implements AutoCloseable {
  private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");
  private final Path folder;

  public DuckDb(Path folder) throws SQLException {
    this.folder = folder;
    run(
        "SET threads = 1; SET memory_limit = '256MB'; SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'");
  }

  public void run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql.replace("~/", folder + "/"));
    }
  }

  /** Returns each row's values as DuckDB's own text, or null. */
  public List<List<String>> values(String query) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery(
                "SELECT COLUMNS(*)::VARCHAR FROM (" + query.replace("~/", folder + "/") + ")")) {
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /** Returns each row with bars between its values. */
  public List<String> rows(String query) throws SQLException {
    return values(query).stream().map(row -> String.join("|", row)).toList();
  }

  List<String> types(String query) throws SQLException {
    return rows("SELECT column_type FROM (DESCRIBE " + query + ")");
  }

  /** Returns a few of the rows that one query has more often than the other. */
  List<String> differences(String one, String other) throws SQLException {
    return rows(
        "(SELECT 'only first', * FROM ((%1$s) EXCEPT ALL (%2$s)) LIMIT 2) UNION ALL (SELECT 'only second', * FROM ((%2$s) EXCEPT ALL (%1$s)) LIMIT 2)"
            .formatted(one, other));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
