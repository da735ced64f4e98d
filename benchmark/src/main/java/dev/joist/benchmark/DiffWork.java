package dev.joist.benchmark;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The new file of the diff, and DuckDB's way to the rows that Joist writes. */
final class DiffWork {
  static final String KEY = "order_id";

  private static final List<String> COLUMNS =
      List.of(
          (Dimension.CUSTOMERS.key()
                  + ",amount,ordered,shipped,status,note,product,quantity,tax,channel,city,tracking")
              .split(","));

  private DiffWork() {}

  static String changedCopy(Path old) {
    return "SELECT * REPLACE (CASE WHEN %1$s LIKE '%%00' THEN 'lost' ELSE status END AS status) FROM %2$s ORDER BY hash(%1$s)"
        .formatted(KEY, FileFormat.CSV.read(old));
  }

  static String query(Dataset data) {
    String differs =
        COLUMNS.stream()
            .map(name -> "o.%1$s IS DISTINCT FROM n.%1$s".formatted(name))
            .collect(Collectors.joining(" OR "));
    String values =
        COLUMNS.stream()
            .map(name -> "{col: '%1$s', was: o.%1$s, now: n.%1$s}".formatted(name))
            .collect(Collectors.joining(", "));
    return """
    SELECT change, id, v.col, v.was, v.now FROM (
      SELECT CASE WHEN o.%1$s IS NULL THEN 'added' WHEN n.%1$s IS NULL THEN 'removed' ELSE 'changed' END AS change,
        coalesce(o.%1$s, n.%1$s) AS id,
        unnest(CASE WHEN change = 'changed' THEN list_filter([%2$s], lambda v: v.was IS DISTINCT FROM v.now) ELSE [NULL] END) AS v
      FROM %3$s o FULL JOIN %4$s n ON o.%1$s = n.%1$s
      WHERE o.%1$s IS DISTINCT FROM n.%1$s OR %5$s)"""
        .formatted(
            KEY,
            values,
            FileFormat.CSV.read(data.left()),
            FileFormat.CSV.read(data.right()),
            differs);
  }
}
