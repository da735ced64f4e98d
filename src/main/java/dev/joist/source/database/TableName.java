package dev.joist.source.database;

import dev.joist.job.InvalidJobException;
import dev.joist.table.ColumnNames;
import dev.joist.words.Phrases;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view, as its database's catalogue lists it. Only such a name is ever put into SQL.
 *
 * @param schema its schema, if the database has any
 * @param name its own name
 * @param visible whether that alone means it
 */
record TableName(@Nullable String schema, String name, boolean visible) {
  private static final Pattern NO_TABLE = Pattern.compile("(?i)SYSTEM|INDEX|SEQUENCE|TYPE");

  static List<TableName> list(Connection connection) throws SQLException {
    DatabaseMetaData catalogue = connection.getMetaData();
    // MySQL has only catalogues, which play the part of schemas.
    boolean hasSchemas = catalogue.supportsSchemasInDataManipulation();
    String current = hasSchemas ? connection.getSchema() : connection.getCatalog();
    List<TableName> tables = new ArrayList<>();
    try (ResultSet rows =
        catalogue.getTables(hasSchemas ? connection.getCatalog() : null, null, "%", null)) {
      while (rows.next()) {
        String schema = rows.getString(hasSchemas ? "TABLE_SCHEM" : "TABLE_CAT");
        String name = rows.getString("TABLE_NAME");
        if (!NO_TABLE.matcher(rows.getString("TABLE_TYPE")).find()) {
          tables.add(new TableName(schema, name, schema == null || schema.equals(current)));
        }
      }
    }
    return tables;
  }

  /**
   * Returns the table that {@code --table} means. Without that option, it is the only one there is.
   */
  static TableName choose(List<TableName> tables, @Nullable String wanted, String database) {
    List<TableName> meant = wanted == null ? tables : matching(tables, wanted::equals);
    if (meant.isEmpty() && wanted != null) {
      meant = matching(tables, wanted::equalsIgnoreCase);
    }
    if (meant.size() == 1) {
      return meant.get(0);
    }
    if (tables.isEmpty()) {
      throw new InvalidJobException(
          database + " has no table that can be seen. Check its name, and the user's rights.");
    }
    List<String> names = tables.stream().map(TableName::shortest).toList();
    if (wanted == null) {
      throw new InvalidJobException(
          "%s has the tables %s. Choose one with --table, or give --query."
              .formatted(database, ColumnNames.list(names)));
    }
    if (!meant.isEmpty()) {
      throw new InvalidJobException(
          "--table %s could mean %s in %s. Give the exact name with its schema, or use --query."
              .formatted(
                  Phrases.quoted(wanted),
                  meant.stream()
                      .map(table -> table.quoted("\""))
                      .collect(Collectors.joining(" or ")),
                  database));
    }
    throw new InvalidJobException(
        "%s has no table %s: its tables are %s.%s"
            .formatted(
                database,
                Phrases.quoted(wanted),
                ColumnNames.list(names),
                Phrases.near(wanted, names)
                    .map(near -> " The nearest is " + Phrases.quoted(near) + ".")
                    .orElse("")));
  }

  private static List<TableName> matching(List<TableName> tables, Predicate<String> isWanted) {
    return tables.stream()
        .filter(
            table ->
                isWanted.test(table.qualified()) || (table.visible && isWanted.test(table.name)))
        .toList();
  }

  private String qualified() {
    return schema == null ? name : schema + "." + name;
  }

  String shortest() {
    return visible ? name : qualified();
  }

  private String quoted(String mark) {
    return (schema == null ? "" : quote(schema, mark) + ".") + quote(name, mark);
  }

  Relation.Table relation(Connection connection) throws SQLException {
    return new Relation.Table(shortest(), quoted(quoteMark(connection)));
  }

  /** A driver gives a space if it knows of no mark, and then the standard's is tried. */
  static String quoteMark(Connection connection) throws SQLException {
    String mark = connection.getMetaData().getIdentifierQuoteString();
    return mark.isBlank() ? "\"" : mark;
  }

  static String quote(String name, String mark) {
    return mark + name.replace(mark, mark + mark) + mark;
  }
}
