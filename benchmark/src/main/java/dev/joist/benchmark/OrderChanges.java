package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The orders of star, with changes to two columns: of ten, eight update, one deletes, one inserts.
 */
final class OrderChanges implements Scenario {
  /** A prime, so that its multiples visit no order twice. */
  private static final long SCATTER = 2_654_435_761L;

  @Override
  public Path left(Dataset data) {
    return data.of(Work.STAR).left();
  }

  @Override
  public void generate(Dataset data) throws IOException, InterruptedException {
    data.of(Work.STAR).generate();
    DataFiles.make(data.right(), file -> write(data, file));
  }

  private static void write(Dataset data, Path file) throws IOException {
    int orders = data.work().leftRows(data.scale().doubleValue());
    int changes = data.work().rightRows(data.scale().doubleValue());
    SplittableRandom random = new SplittableRandom(1);
    try (RowWriter out = new RowWriter(file)) {
      out.field("op,order_id,customer_id,amount").endRow();
      for (long change = 0; change < changes; change++) {
        int kind = random.nextInt(10);
        out.field(kind == 0 ? "d" : kind == 1 ? "c" : "u")
            .field(1 + (kind == 1 ? orders + change : change * SCATTER % orders))
            .field(1 + random.nextInt(changes))
            .money(random.nextInt(100_000))
            .endRow();
      }
    }
  }

  @Override
  public List<String> arguments(Dataset data) {
    return Commands.words(
        "apply", data.left(), data.right(), "--on", "order_id", "--delete-when", "op = 'd'");
  }

  @Override
  public String query(Dataset data) {
    return """
    SELECT order_id, coalesce(c.customer_id, b.customer_id), coalesce(c.amount, b.amount),
      b.* EXCLUDE (order_id, customer_id, amount)
    FROM %s b FULL JOIN %s c USING (order_id) WHERE op IS DISTINCT FROM 'd'"""
        .formatted(FileFormat.CSV.read(data.left()), FileFormat.CSV.read(data.right()));
  }
}
