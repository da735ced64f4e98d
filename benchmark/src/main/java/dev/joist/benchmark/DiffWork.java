package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The orders of wide against a changed copy.
 *
 * @param format the copy's, which has types unless it is CSV
 */
record DiffWork(FileFormat format) implements Scenario {
  static final String TYPES =
      ComputedLookup.ORDER_TYPES
          + ", ordered: DATE, shipped: DATE, status: VARCHAR, note: VARCHAR, product: VARCHAR,"
          + " quantity: BIGINT, tax: 'DECIMAL(9, 2)', channel: VARCHAR, city: VARCHAR, tracking: VARCHAR";
  static final String KEY = "order_id";

  private static final List<String> COLUMNS =
      List.of(
          (Dimension.CUSTOMERS.key()
                  + ",amount,ordered,shipped,status,note,product,quantity,tax,channel,city,tracking")
              .split(","));

  @Override
  public Path left(Dataset data) {
    return data.of(Work.WIDE).left();
  }

  @Override
  public Path right(Dataset data) {
    return data.file("right", format);
  }

  private String old(Dataset data) {
    return format == FileFormat.CSV
        ? format.read(data.left())
        : FileFormat.typedCsv(data.left(), TYPES);
  }

  @Override
  public void generate(Dataset data) throws IOException, InterruptedException {
    data.of(Work.WIDE).generate();
    DataFiles.make(
        data.right(),
        format,
        "SELECT * REPLACE (CASE WHEN %1$s::VARCHAR LIKE '%%00' THEN 'lost' ELSE status END AS status) FROM %2$s ORDER BY hash(%1$s)"
            .formatted(KEY, old(data)));
  }

  @Override
  public List<String> arguments(Dataset data) {
    return Commands.words("diff", data.files(), "--on", KEY);
  }

  @Override
  public String query(Dataset data) {
    return query(data, old(data));
  }

  String query(Dataset data, String old) {
    String differs =
        COLUMNS.stream()
            .map(name -> "o.%1$s IS DISTINCT FROM n.%1$s".formatted(name))
            .collect(Collectors.joining(" OR "));
    String values =
        COLUMNS.stream()
            .map(
                name -> "{col: '%1$s', was: o.%1$s::VARCHAR, now: n.%1$s::VARCHAR}".formatted(name))
            .collect(Collectors.joining(", "));
    return """
    SELECT change, id, v.col, v.was, v.now FROM (
      SELECT CASE WHEN o.%1$s IS NULL THEN 'added' WHEN n.%1$s IS NULL THEN 'removed' ELSE 'changed' END AS change,
        coalesce(o.%1$s, n.%1$s) AS id,
        unnest(CASE WHEN change = 'changed' THEN list_filter([%2$s], lambda v: v.was IS DISTINCT FROM v.now) ELSE [NULL] END) AS v
      FROM %3$s o FULL JOIN %4$s n ON o.%1$s = n.%1$s
      WHERE o.%1$s IS DISTINCT FROM n.%1$s OR %5$s)"""
        .formatted(KEY, values, old, format.read(data.right()), differs);
  }
}
