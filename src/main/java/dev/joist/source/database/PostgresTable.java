package dev.joist.source.database;

import dev.joist.table.SizeEstimate;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/**
 * What PostgreSQL's catalogue says of a table.
 *
 * @param pages how many pages it has now
 * @param bytes their size
 * @param rows how many rows it had when it was last analyzed, or -1
 * @param isHeap whether its own pages hold all its rows, unlike those of a view or of a table that
 *     has partitions or heirs
 * @param hidesRows whether row-level security applies to this user
 * @param onReplica whether the server is a standby
 */
record PostgresTable(
    long pages, long bytes, long rows, boolean isHeap, boolean hidesRows, boolean onReplica) {
  private static final String FACTS =
      """
      SELECT pg_relation_size(c.oid) / current_setting('block_size')::int, pg_relation_size(c.oid),
        reltuples::bigint, relkind = 'r' AND NOT relhassubclass AND coalesce(amname, 'heap') = 'heap',
        row_security_active(c.oid), pg_is_in_recovery()
      FROM pg_catalog.pg_class c LEFT JOIN pg_catalog.pg_am a ON a.oid = relam
      WHERE c.oid = ?::text::regclass""";

  static PostgresTable of(Connection connection, Relation.Table table) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(FACTS)) {
      statement.setString(1, table.from());
      try (ResultSet row = statement.executeQuery()) {
        row.next();
        return new PostgresTable(
            row.getLong(1),
            row.getLong(2),
            row.getLong(3),
            row.getBoolean(4),
            row.getBoolean(5),
            row.getBoolean(6));
      }
    }
  }

  Optional<SizeEstimate> estimate() {
    return isHeap && rows >= 0
        ? Optional.of(new SizeEstimate(bytes, bytes, rows, false))
        : Optional.empty();
  }

  /** A policy of row-level security may depend on the session, so it is evaluated in only one. */
  boolean canBeReadInRanges() {
    return isHeap && !hidesRows && !onReplica;
  }
}
