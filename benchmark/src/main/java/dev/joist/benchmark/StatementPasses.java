package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Payments against invoices. Of a hundred payments, 90 name their invoice, 5 have its amount a few
 * days later, 2 pay two invoices at once, and 3 pay none.
 *
 * @param later the passes after that by reference, as a job file has them
 */
record StatementPasses(List<String> later) implements Scenario {
  static final StatementPasses BY_AMOUNTS =
      new StatementPasses(
          List.of(
              "{name: amount, on: [account, amount], normalize: amount=amount, near: 'day:3d'}",
              "{name: several, on: account, combine: amount, near: 'day:3d'}"));
  static final StatementPasses BY_KEYS =
      new StatementPasses(List.of("{on: [account, amount]}", "{on: [account, day]}"));

  private static final int ROWS_PER_ACCOUNT = 100;
  private static final List<String> DAYS =
      IntStream.range(0, 368)
          .mapToObj(day -> LocalDate.of(2026, 1, 1).plusDays(day).toString())
          .toList();

  /** A prime above any number of rows, so that its multiples visit the rows in another order. */
  private static final long STRIDE = 2_147_483_647;

  private record Invoice(int account, int day, int cents) {}

  @Override
  public Path left(Dataset data) {
    return data.of(Work.PASSES).file("left", FileFormat.CSV);
  }

  @Override
  public Path right(Dataset data) {
    return data.of(Work.PASSES).file("right", FileFormat.CSV);
  }

  private static Path job(Dataset data) {
    return data.folder().resolve(data.name() + ".yaml");
  }

  @Override
  public void generate(Dataset data) throws IOException, InterruptedException {
    int rows = data.work().leftRows(data.scale().doubleValue());
    DataFiles.make(left(data), file -> writePayments(rows, file));
    DataFiles.make(right(data), file -> writeInvoices(rows, file));
    if (later.isEmpty()) {
      return;
    }
    Files.writeString(
        job(data),
        """
        inputs: {left: {path: "%s"}, right: {path: "%s"}}
        joins:
          - with: right
            how: full
            pair: true
            passes: [{name: reference, on: ref}, %s]
        """
            .formatted(
                left(data).getFileName(), right(data).getFileName(), String.join(", ", later)));
  }

  /** The invoices that are paid together have one account and day. */
  private static Invoice invoice(int number, int rows) {
    SplittableRandom shared = new SplittableRandom(number % 100 >= 97 ? number - 2 : number);
    return new Invoice(
        shared.nextInt(rows / ROWS_PER_ACCOUNT + 1),
        shared.nextInt(365),
        1_000 + new SplittableRandom(~number).nextInt(500_000));
  }

  private static void writeInvoices(int rows, Path file) throws IOException {
    try (RowWriter out = new RowWriter(file)) {
      out.field("ref").field("account").field("day").field("amount").endRow();
      for (long row = 0; row < rows; row++) {
        int number = (int) (row * STRIDE % rows);
        Invoice invoice = invoice(number, rows);
        out.field("INV-" + number)
            .field(invoice.account())
            .field(DAYS.get(invoice.day()))
            .money(invoice.cents())
            .endRow();
      }
    }
  }

  private static void writePayments(int rows, Path file) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    try (RowWriter out = new RowWriter(file)) {
      out.field("ref").field("account").field("day").field("amount").endRow();
      for (int number = 0; number < rows; number++) {
        Invoice invoice = invoice(number, rows);
        int kind = number % 100;
        int cents =
            kind < 95
                ? invoice.cents()
                : kind < 97
                    ? invoice.cents() + invoice(number + 2, rows).cents()
                    : 1_000 + random.nextInt(500_000);
        out.field(kind < 90 ? "INV-" + number : "")
            .field(invoice.account())
            .field(DAYS.get(invoice.day() + random.nextInt(4)))
            .money(cents)
            .endRow();
      }
    }
  }

  @Override
  public List<String> arguments(Dataset data) {
    return !later.isEmpty()
        ? Commands.words("run", job(data))
        : Commands.words(
            "join", data.files(), "--on", "ref", "--how", "full", "--pair", "--keep-right-keys");
  }

  @Override
  public String query(Dataset data) {
    throw new UnsupportedOperationException("DuckDB has no search for sets");
  }
}
