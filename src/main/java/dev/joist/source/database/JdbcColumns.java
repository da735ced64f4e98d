package dev.joist.source.database;

import dev.joist.kernel.type.ColumnType;
import dev.joist.source.database.spool.DatabaseColumn;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a table or a query through JDBC. */
final class JdbcColumns {
  static final ColumnType BYTES = new ColumnType.Binary(0, "");

  private JdbcColumns() {}

  /** Gives the column of this number, from 1, its type. */
  interface Typing {
    DatabaseColumn column(ResultSetMetaData columns, int number) throws SQLException;
  }

  /** Prepares a statement, and does not run it. */
  static List<DatabaseColumn> of(Connection connection, String select, Typing typing)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(select)) {
      return of(statement.getMetaData(), typing);
    }
  }

  static List<DatabaseColumn> of(@Nullable ResultSetMetaData described, Typing typing)
      throws SQLException {
    if (described == null || described.getColumnCount() == 0) {
      throw new SQLException("it gives no columns", "42000");
    }
    List<DatabaseColumn> columns = new ArrayList<>();
    for (int number = 1; number <= described.getColumnCount(); number++) {
      columns.add(typing.column(described, number));
    }
    return List.copyOf(columns);
  }

  /** Goes by the standard types of JDBC. Any other is text. */
  static DatabaseColumn standard(ResultSetMetaData columns, int number) throws SQLException {
    int code = columns.getColumnType(number);
    int digits = columns.getScale(number) > 6 ? 9 : 6;
    ColumnType type =
        switch (code) {
          case Types.BOOLEAN -> ColumnType.Simple.BOOLEAN;
          case Types.BIT ->
              columns.getPrecision(number) <= 1
                  ? ColumnType.Simple.BOOLEAN
                  : ColumnType.Simple.TEXT;
          case Types.TINYINT, Types.SMALLINT -> new ColumnType.Int(Integer.SIZE, true);
          case Types.INTEGER ->
              new ColumnType.Int(columns.isSigned(number) ? Integer.SIZE : Long.SIZE, true);
          case Types.BIGINT -> new ColumnType.Int(Long.SIZE, columns.isSigned(number));
          case Types.REAL -> new ColumnType.Floating(Float.SIZE);
          case Types.FLOAT, Types.DOUBLE -> new ColumnType.Floating(Double.SIZE);
          case Types.DECIMAL, Types.NUMERIC ->
              DatabaseColumn.exactNumber(columns.getPrecision(number), columns.getScale(number));
          case Types.DATE -> ColumnType.Simple.DATE;
          case Types.TIME -> new ColumnType.Time(digits, false);
          case Types.TIMESTAMP -> new ColumnType.Timestamp(digits, false);
          case Types.TIMESTAMP_WITH_TIMEZONE -> new ColumnType.Timestamp(digits, true);
          case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> BYTES;
          default -> ColumnType.Simple.TEXT;
        };
    return new DatabaseColumn(
        columns.getColumnLabel(number), type, code == Types.CHAR || code == Types.NCHAR);
  }
}
