package dev.joist.source.database;

import dev.joist.source.database.spool.DatabaseColumn;
import dev.joist.source.database.spool.SpoolWriter;
import dev.joist.storage.Location;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What is to be read of a database.
 *
 * @param relation the rows
 * @param all all their columns
 * @param wanted the numbers of those that the job uses, in order
 * @param folder where the rows go
 */
record Fetch(Relation relation, List<DatabaseColumn> all, List<Integer> wanted, Location folder) {
  List<DatabaseColumn> columns() {
    return wanted.stream().map(all::get).toList();
  }

  SpoolWriter newWriter() {
    return new SpoolWriter(folder, columns());
  }

  /** Returns a statement for just the wanted columns of a table. */
  String select(Connection connection) throws SQLException {
    String mark = TableName.quoteMark(connection);
    return columns().stream()
        .map(column -> TableName.quote(column.name(), mark))
        .collect(Collectors.joining(", ", "SELECT ", " FROM " + relation.from()));
  }
}
