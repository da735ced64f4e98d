package dev.joist.benchmark;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where the input files of a work lie, at one scale. */
record Dataset(Path folder, Work work, BigDecimal scale) {
  String name() {
    return work == Work.TINY ? "tiny" : work + "-" + scale.stripTrailingZeros().toPlainString();
  }

  Path left() {
    return work == Work.GZIP ? folder.resolve(name() + "-left.csv.gz") : fileOfSource("-left");
  }

  /** The customers, whom every work joins. */
  Path right() {
    return work == Work.DIFF ? folder.resolve(name() + "-right.csv") : fileOfSource("-right");
  }

  private Path fileOfSource(String side) {
    return folder.resolve(source().name() + side + work.inputFormat().extension());
  }

  Path file(Dimension dimension) {
    return dimension == Dimension.CUSTOMERS
        ? right()
        : folder.resolve(name() + "-" + dimension + ".csv");
  }

  List<Path> files() {
    return Stream.concat(Stream.of(left()), work.dimensions().stream().map(this::file)).toList();
  }

  /** The same rows, in plain CSV files. */
  Dataset source() {
    return new Dataset(
        folder,
        work == Work.GZIP
            ? Work.LOOKUP
            : work.inputFormat() == FileFormat.CSV && work != Work.DIFF ? work : Work.WIDE,
        scale);
  }

  Dataset tenth() {
    return new Dataset(folder, work, scale.movePointLeft(1));
  }
}
