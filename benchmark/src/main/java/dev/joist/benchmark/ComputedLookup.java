package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Lookup, with a filter on the left and a computed decimal column. */
final class ComputedLookup implements Scenario {
  static final String ORDER_TYPES =
      "order_id: BIGINT, customer_id: BIGINT, amount: 'DECIMAL(9, 2)'";
  static final String CUSTOMER_TYPES = "customer_id: BIGINT, name: VARCHAR, country: VARCHAR";

  private static final String FILTER = "amount >= 250";
  private static final String GROSS = "round(amount * 1.19, 2)";

  @Override
  public Path left(Dataset data) {
    return data.of(Work.LOOKUP).left();
  }

  @Override
  public Path right(Dataset data) {
    return data.of(Work.LOOKUP).right();
  }

  @Override
  public void generate(Dataset data) throws IOException, InterruptedException {
    data.of(Work.LOOKUP).generate();
  }

  @Override
  public List<String> arguments(Dataset data) {
    return Commands.words(
        data.of(Work.LOOKUP).arguments(), "--left-filter", FILTER, "--add", "gross = " + GROSS);
  }

  @Override
  public String query(Dataset data) {
    return "SELECT *, %s AS gross FROM %s l LEFT JOIN %s r USING (customer_id) WHERE %s"
        .formatted(
            GROSS,
            FileFormat.typedCsv(data.left(), ORDER_TYPES),
            FileFormat.typedCsv(data.right(), CUSTOMER_TYPES),
            FILTER);
  }
}
