package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Runs one job of each usual kind, while the launcher has the JVM note the classes for its class
 * archive. They share a JVM, since Java's ahead-of-time cache records only one. The working
 * directory must hold the examples.
 */
final class Training {
  /** The system property that asks for the training, and names an empty folder for its files. */
  static final String FOLDER_PROPERTY = "joist.training";

  /** Enough for a table that several threads build. */
  private static final int ROWS = 150_000;

  private static final String ORDERS = "data/tour/orders.csv";
  private static final String CUSTOMERS = "data/tour/customers.csv";

  private final PrintStream err;
  private final Path folder;
  private int exitCode;

  private Training(PrintStream err, Path folder) {
    this.err = err;
    this.folder = folder;
  }

  /** Returns the highest exit code of the jobs. */
  static int run(PrintStream err, Path folder) throws IOException {
    Training training = new Training(err, folder);
    training.joinManyRows();
    training.runExamples();
    return training.exitCode;
  }

  private void joinManyRows() throws IOException {
    String rows = file("rows.csv");
    try (Writer out = Files.newBufferedWriter(Path.of(rows), UTF_8)) {
      out.write("id,parent\n");
      for (int row = 0; row < ROWS; row++) {
        out.write(row + "," + row * 7L / 5 + "\n");
      }
    }
    joist("join --on parent=id --split-size 512KB", rows, rows, "-o", file("parents.csv"));
  }

  private void runExamples() {
    String typed = file("typed.parquet");
    joist("join --on customer=id", ORDERS, CUSTOMERS);
    joist("run pipelines/worker-department.yaml", "-o", file("workers.txt"));
    joist(
        "join --on customer=id --type total=decimal(9,2)",
        ORDERS,
        CUSTOMERS,
        "--left-filter",
        "order > 0",
        "--add",
        "gross = round(total * 1.2, 2)",
        "-o",
        typed);
    joist("diff --on order", ORDERS, typed, "-o", file("diff.csv"));
    joist(
        "join --on id=customer --strategy shuffle",
        CUSTOMERS,
        ORDERS,
        "--aggregate",
        "orders = count(*)",
        "--aggregate",
        "spent = sum(total)",
        "-o",
        file("totals.csv"));
    joist(
        "apply data/recipes/suppliers.csv data/recipes/tiers.csv --on Name",
        "--prefer",
        "Since desc",
        "--delete-when",
        "Tier = ''",
        "-o",
        file("applied.csv"));
    joist("run pipelines/bank.yaml", "-o", file("settled.csv"));
    joist(
        "join data/names/payments.csv data/names/vendors.csv --like payee=name,amount=id",
        "--review",
        file("review.csv"),
        "-o",
        file("like.csv"));
  }

  private String file(String name) {
    return folder.resolve(name).toString();
  }

  /** Runs a command, whose first words are parted by spaces. */
  private void joist(String words, String... more) {
    String[] arguments =
        Stream.concat(Stream.of(words.split(" ")), Stream.of(more)).toArray(String[]::new);
    exitCode = Math.max(exitCode, new Cli(err, Launcher.JOIST).run(arguments));
  }
}
