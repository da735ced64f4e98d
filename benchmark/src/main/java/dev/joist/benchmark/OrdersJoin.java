package dev.joist.benchmark;

import static dev.joist.benchmark.Commands.words;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Orders joined with their customers, and perhaps with more, on equal keys. */
final class OrdersJoin implements Scenario {
  /** DuckDB finds the integers and dates by itself. */
  private static final String WITH_DECIMALS =
      "SELECT * REPLACE (amount::DECIMAL(9, 2) AS amount, tax::DECIMAL(9, 2) AS tax) FROM read_csv(%s)";

  @Override
  public Path left(Dataset data) {
    return data.work() == Work.GZIP
        ? data.folder().resolve(data.name() + "-left.csv.gz")
        : source(data).file("left", data.work().inputFormat());
  }

  @Override
  public Path right(Dataset data) {
    return source(data).file("right", data.work().inputFormat());
  }

  /** The same rows, in plain CSV files. */
  private static Dataset source(Dataset data) {
    return data.work() == Work.GZIP
        ? data.of(Work.LOOKUP)
        : data.work().inputFormat() == FileFormat.CSV ? data : data.of(Work.WIDE);
  }

  @Override
  public void generate(Dataset data) throws IOException, InterruptedException {
    Dataset source = source(data);
    FileFormat format = data.work().inputFormat();
    Generator.ensure(source);
    if (data.work() == Work.GZIP) {
      DataFiles.make(data.left(), file -> compress(source.left(), file));
    } else if (format != FileFormat.CSV) {
      DataFiles.make(
          data.left(), format, WITH_DECIMALS.formatted(FileFormat.literal(source.left())));
      DataFiles.make(
          data.right(), format, "FROM read_csv(%s)".formatted(FileFormat.literal(source.right())));
    }
  }

  private static void compress(Path plain, Path file) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file), 1 << 16)) {
      Files.copy(plain, out);
    }
  }

  @Override
  public List<String> arguments(Dataset data) {
    return data.work() == Work.STAR
        ? words("run", Commands.HOME.resolve("star.yaml"), data.files())
        : words(
            List.of("join", data.left(), data.right(), "--on", Dimension.CUSTOMERS.key()),
            data.work().isShuffledFullJoin()
                ? words("--how", "full", "--strategy", "shuffle")
                : List.of());
  }

  @Override
  public String query(Dataset data) {
    FileFormat format = data.work().inputFormat();
    String joins =
        data.work().dimensions().stream()
            .map(
                dimension ->
                    "%s JOIN %s AS %s USING (%s)"
                        .formatted(
                            data.work().isShuffledFullJoin() ? "FULL" : "LEFT",
                            format.read(data.file(dimension)),
                            dimension,
                            dimension.key()))
            .collect(joining(" "));
    return "SELECT * FROM %s AS orders %s".formatted(format.read(data.left()), joins);
  }
}
