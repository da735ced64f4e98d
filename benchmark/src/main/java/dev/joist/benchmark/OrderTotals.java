package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The customers of lookup, each with the count and the sum of its orders. */
final class OrderTotals implements Scenario {
  @Override
  public Path left(Dataset data) {
    return data.of(Work.LOOKUP).right();
  }

  @Override
  public Path right(Dataset data) {
    return data.of(Work.LOOKUP).left();
  }

  @Override
  public void generate(Dataset data) throws IOException, InterruptedException {
    data.of(Work.LOOKUP).generate();
  }

  @Override
  public List<String> arguments(Dataset data) {
    return Commands.words(
        List.of("join", data.left(), data.right(), "--on", Dimension.CUSTOMERS.key()),
        List.of("--aggregate", "orders = count(*)", "--aggregate", "spent = sum(amount)"));
  }

  /** Grouping before the join is DuckDB's faster way. */
  @Override
  public String query(Dataset data) {
    return """
        SELECT l.*, coalesce(orders, 0), spent FROM %s l LEFT JOIN (
          SELECT customer_id, count(*) AS orders, sum(amount::DECIMAL(18, 2)) AS spent
          FROM %s GROUP BY customer_id
        ) USING (customer_id)"""
        .formatted(FileFormat.CSV.read(data.left()), FileFormat.CSV.read(data.right()));
  }
}
