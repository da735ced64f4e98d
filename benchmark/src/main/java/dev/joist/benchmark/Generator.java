package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.Well19937c;

/**
 * Makes a dataset from a fixed seed: orders on the left, customers on the right. Customer keys are
 * in random order and unique on the right, and about a tenth of the orders have no customer. Their
 * products, stores and dates all exist.
 */
final class Generator {
  private static final long SEED = 1;
  private static final double ZIPF_EXPONENT = 1;
  private static final int PRODUCTS = 100_000;
  private static final int STORES = 1_000;

  /** A prime that spreads the hot keys over the right file, where they would share cache lines. */
  private static final long SCATTER = 2_654_435_761L;

  private static final String[] NAMES =
      "Ada Bruno Chloé Dmitri Elena Farid Grace Hiro Imani Jonas Kavya Liam Mei Noor Omar Priya"
          .split(" ");
  private static final String[] COUNTRIES = "BR CA CN DE ES FR GB IN JP MX NG US".split(" ");
  private static final String[] CITIES =
      "Austin Berlin Lagos Lyon Madrid Mumbai Osaka Oslo Toronto Zürich".split(" ");
  private static final String[] STATUSES = "new paid packed shipped delivered returned".split(" ");
  private static final String[] CHANNELS = "web app store phone".split(" ");
  private static final String[] CATEGORIES =
      "books clothing garden grocery kitchen music sports toys".split(" ");
  private static final String[] DATES =
      LocalDate.of(2020, 1, 1)
          .datesUntil(LocalDate.of(2025, 1, 1))
          .map(LocalDate::toString)
          .toArray(String[]::new);

  // No line breaks: with them, Spark and MapReduce could not split the file among the cores.
  private static final String[] NOTES = {
    "Leave at the door, please",
    "Call before delivery",
    "Gift wrap, no receipt, card inside",
    "Marked \"fragile\", keep upright",
    "Second floor, ring twice",
    "Replaces the 27\" model",
    "Collect from the front desk",
    "Deliver after 5 pm, not on Fridays"
  };

  private final SplittableRandom random = new SplittableRandom(SEED);
  private final Work work;
  private final int orders;
  private final int customers;

  /** Shuffled. The first {@code customers} of them are on the right; the others match nothing. */
  private final int[] keys;

  private Generator(Dataset dataset) {
    work = dataset.work();
    orders = work.leftRows(dataset.scale().doubleValue());
    customers = work.rightRows(dataset.scale().doubleValue());
    keys = IntStream.rangeClosed(1, customers + customers / 9 + 1).toArray();
    for (int i = keys.length - 1; i > 0; i--) {
      int other = random.nextInt(i + 1);
      int key = keys[other];
      keys[other] = keys[i];
      keys[i] = key;
    }
  }

  /** Writes the dataset's files, unless they are there already. */
  static void ensure(Dataset dataset) throws IOException, InterruptedException {
    if (dataset.files().stream().allMatch(Files::exists)) {
      return;
    }
    Generator generator = new Generator(dataset);
    // The files draw from one seed in turn, so they are all made again if one is missing.
    for (Path file : dataset.files()) {
      Files.deleteIfExists(file);
    }
    for (Dimension dimension : dataset.work().dimensions()) {
      DataFiles.make(dataset.file(dimension), file -> generator.write(dimension, file));
    }
    DataFiles.make(dataset.left(), generator::writeOrders);
  }

  private void write(Dimension dimension, Path file) throws IOException {
    try (RowWriter out = new RowWriter(file)) {
      out.field(dimension.key());
      switch (dimension) {
        case CUSTOMERS -> writeCustomers(out);
        case PRODUCTS -> writeProducts(out);
        case STORES -> writeStores(out);
        case DATES -> writeDates(out);
      }
    }
  }

  private void writeCustomers(RowWriter out) throws IOException {
    out.field("name,country").endRow();
    for (int i = 0; i < customers; i++) {
      out.field(keys[i])
          .field(oneOf(NAMES) + random.nextInt(10_000))
          .field(oneOf(COUNTRIES))
          .endRow();
    }
  }

  private void writeProducts(RowWriter out) throws IOException {
    out.field("category,price").endRow();
    for (int id = 1; id <= PRODUCTS; id++) {
      out.field("SKU-" + id).field(oneOf(CATEGORIES)).money(random.nextInt(10_000)).endRow();
    }
  }

  private void writeStores(RowWriter out) throws IOException {
    out.field("city,manager").endRow();
    for (int id = 1; id <= STORES; id++) {
      out.field(id).field(oneOf(CITIES)).field(oneOf(NAMES)).endRow();
    }
  }

  private static void writeDates(RowWriter out) throws IOException {
    out.field("weekday,quarter").endRow();
    for (String text : DATES) {
      LocalDate date = LocalDate.parse(text);
      out.field(text)
          .field(date.getDayOfWeek().name())
          .field("Q" + date.get(IsoFields.QUARTER_OF_YEAR))
          .endRow();
    }
  }

  private void writeOrders(Path file) throws IOException {
    IntSupplier key = orderKeys();
    try (RowWriter out = new RowWriter(file)) {
      out.field("order_id").field(Dimension.CUSTOMERS.key()).field("amount");
      if (work == Work.WIDE) {
        out.field("ordered,shipped,status,note,product,quantity,tax,channel,city,tracking");
      } else if (work == Work.STAR) {
        out.field(Dimension.PRODUCTS.key())
            .field(Dimension.STORES.key())
            .field(Dimension.DATES.key());
      }
      out.endRow();
      for (int id = 1; id <= orders; id++) {
        out.field(id).field(key.getAsInt()).money(random.nextInt(100_000));
        if (work == Work.WIDE) {
          writeDetails(out);
        } else if (work == Work.STAR) {
          out.field("SKU-" + (random.nextInt(PRODUCTS) + 1))
              .field(random.nextInt(STORES) + 1)
              .field(oneOf(DATES));
        }
        out.endRow();
      }
    }
  }

  private void writeDetails(RowWriter out) {
    out.field(oneOf(DATES))
        .field(oneOf(DATES))
        .field(oneOf(STATUSES))
        .quoted(oneOf(NOTES))
        .field("SKU-" + random.nextInt(1_000_000))
        .field(random.nextInt(1, 20))
        .money(random.nextInt(10_000))
        .field(oneOf(CHANNELS))
        .field(oneOf(CITIES))
        .field(Long.toHexString(random.nextLong()));
  }

  private IntSupplier orderKeys() {
    if (work == Work.HOT) {
      return () -> random.nextInt(5) > 0 ? keys[0] : random.nextInt(keys.length) + 1;
    }
    if (work == Work.SPARSE) {
      return () ->
          random.nextInt(20) == 0
              ? keys[random.nextInt(customers)]
              : keys.length + 1 + random.nextInt(keys.length);
    }
    if (work != Work.SKEWED) {
      return () -> random.nextInt(keys.length) + 1;
    }
    ZipfDistribution rank = new ZipfDistribution(new Well19937c(SEED), customers, ZIPF_EXPONENT);
    return () ->
        random.nextInt(10) == 0
            ? keys[random.nextInt(customers, keys.length)]
            : keys[(int) (rank.sample() * SCATTER % customers)];
  }

  private String oneOf(String[] values) {
    return values[random.nextInt(values.length)];
  }
}
