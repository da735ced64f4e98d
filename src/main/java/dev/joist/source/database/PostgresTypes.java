package dev.joist.source.database;

import dev.joist.kernel.type.ColumnType;
import dev.joist.source.database.spool.DatabaseColumn;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;

/** Gives PostgreSQL's columns their types. The server reports a domain as the type beneath it. */
final class PostgresTypes {
  private PostgresTypes() {}

  static DatabaseColumn column(ResultSetMetaData columns, int number) throws SQLException {
    String name = columns.getColumnTypeName(number);
    boolean isArray = name.startsWith("_") && columns.getColumnType(number) == Types.ARRAY;
    String scalar = isArray ? name.substring(1) : name;
    ColumnType type =
        scalar(scalar, columns.getPrecision(number), columns.getScale(number))
            .map(known -> isArray ? listOf(known) : known)
            .orElse(ColumnType.Simple.TEXT);
    return new DatabaseColumn(columns.getColumnLabel(number), type, scalar.equals("bpchar"));
  }

  private static ColumnType listOf(ColumnType element) {
    return new ColumnType.ListOf(
        element instanceof ColumnType.NumberText ? ColumnType.Simple.TEXT : element, false);
  }

  private static Optional<ColumnType> scalar(String name, int precision, int scale) {
    return Optional.ofNullable(
        switch (name) {
          case "bool" -> ColumnType.Simple.BOOLEAN;
          case "int2", "smallserial" -> new ColumnType.Int(Short.SIZE, true);
          case "int4", "serial" -> new ColumnType.Int(Integer.SIZE, true);
          case "int8", "bigserial", "oid" -> new ColumnType.Int(Long.SIZE, true);
          case "float4" -> new ColumnType.Floating(Float.SIZE);
          case "float8" -> new ColumnType.Floating(Double.SIZE);
          case "numeric" -> DatabaseColumn.exactNumber(precision, scale);
          case "date" -> ColumnType.Simple.DATE;
          case "time" -> new ColumnType.Time(6, false);
          case "timestamp" -> new ColumnType.Timestamp(6, false);
          case "timestamptz" -> new ColumnType.Timestamp(6, true);
          case "uuid" -> ColumnType.Simple.UUID;
          case "bytea" -> JdbcColumns.BYTES;
          case "json", "jsonb" -> ColumnType.Simple.JSON_TEXT;
          case "text", "varchar", "bpchar", "name" -> ColumnType.Simple.TEXT;
          default -> null;
        });
  }
}
