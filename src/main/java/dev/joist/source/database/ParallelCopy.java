package dev.joist.source.database;

import dev.joist.kernel.parallel.ParallelMap;
import dev.joist.source.database.spool.Spool;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Copies a PostgreSQL table in ranges of its pages, on connections that share one snapshot. */
final class ParallelCopy implements AutoCloseable {
  private static final int MAX_CONNECTIONS = 8;

  /** A smaller range is copied in less time than it takes to connect. */
  private static final long MIN_RANGE_BYTES = 8 << 20;

  /** An older server scans the whole table for each range. */
  private static final int FIRST_WITH_RANGE_SCANS = 14;

  private final Database database;
  private final Connection first;
  private final Relation.Table table;
  private final List<Connection> others = new ArrayList<>();

  ParallelCopy(Database database, Connection first, Relation.Table table) {
    this.database = database;
    this.first = first;
    this.table = table;
  }

  Spool read(Fetch fetch) throws SQLException, IOException {
    PostgresTable facts = PostgresTable.of(first, table);
    if (facts.canBeReadInRanges()
        && first.getMetaData().getDatabaseMajorVersion() >= FIRST_WITH_RANGE_SCANS) {
      share(
          Math.min(
              Math.min(MAX_CONNECTIONS, Runtime.getRuntime().availableProcessors()),
              facts.bytes() / MIN_RANGE_BYTES));
    }
    String select = fetch.select(first);
    int count = others.size() + 1;
    List<Spool> ranges = new ArrayList<>();
    try {
      ParallelMap.forEach(
          IntStream.range(0, count).boxed().toList(),
          count,
          range -> {
            try {
              return CopyReader.read(
                  range == 0 ? first : others.get(range - 1),
                  select + where(range, count, facts.pages()),
                  fetch);
            } catch (SQLException failure) {
              throw new IOException(failure);
            }
          },
          ranges::add);
    } catch (IOException failure) {
      if (failure.getCause() instanceof SQLException ofDatabase) {
        throw ofDatabase;
      }
      throw failure;
    }
    return ranges.stream().reduce(Spool::plus).orElseThrow();
  }

  /** The last range has no end, so that no row depends on the count of pages being right. */
  private static String where(int range, int count, long pages) {
    if (count == 1) {
      return "";
    }
    return " WHERE ctid >= '("
        + pages * range / count
        + ",0)'"
        + (range == count - 1 ? "" : " AND ctid < '(" + pages * (range + 1) / count + ",0)'");
  }

  /** Opens connections until there are so many, or the server allows no more. */
  private void share(long wanted) throws SQLException {
    String snapshot = wanted < 2 ? null : exportSnapshot();
    while (snapshot != null && others.size() + 1 < wanted) {
      try {
        // Waiting for the lock could last forever, behind a writer that waits for the first
        // connection.
        others.add(
            Drivers.setUp(
                database.connect(),
                other ->
                    Database.execute(
                        other,
                        "SET TRANSACTION SNAPSHOT '" + snapshot + "'",
                        "LOCK TABLE " + table.from() + " IN ACCESS SHARE MODE NOWAIT")));
      } catch (SQLException refused) {
        LoggerFactory.getLogger(ParallelCopy.class)
            .info("No further connection can share the snapshot: {}", refused.getMessage());
        break;
      }
    }
    LoggerFactory.getLogger(ParallelCopy.class)
        .info("Copying {} on {} connections.", table.describe(), others.size() + 1);
  }

  /**
   * Returns null if the user may not. A failure would end the transaction, so the right is checked
   * first.
   */
  private @Nullable String exportSnapshot() throws SQLException {
    return Objects.equals(
            ask("SELECT has_function_privilege('pg_export_snapshot()', 'execute')"), "t")
        ? ask("SELECT pg_export_snapshot()")
        : null;
  }

  private String ask(String query) throws SQLException {
    try (Statement statement = first.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      row.next();
      return row.getString(1);
    }
  }

  @Override
  public void close() throws SQLException {
    for (Connection other : others) {
      other.close();
    }
  }
}
