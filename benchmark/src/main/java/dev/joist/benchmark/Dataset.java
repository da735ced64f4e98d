package dev.joist.benchmark;

import java.io.IOException;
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
    return work.scenario().left(this);
  }

  Path right() {
    return work.scenario().right(this);
  }

  /** Returns a file of this work's own. */
  Path file(String part, FileFormat format) {
    return folder.resolve(name() + "-" + part + format.extension());
  }

  Path file(Dimension dimension) {
    return dimension == Dimension.CUSTOMERS ? right() : file(dimension.toString(), FileFormat.CSV);
  }

  List<Path> files() {
    return Stream.concat(Stream.of(left()), work.dimensions().stream().map(this::file)).toList();
  }

  void generate() throws IOException, InterruptedException {
    work.scenario().generate(this);
  }

  List<String> arguments() {
    return work.scenario().arguments(this);
  }

  /** Returns another work's files, at the same scale. */
  Dataset of(Work other) {
    return new Dataset(folder, other, scale);
  }

  Dataset tenth() {
    return new Dataset(folder, work, scale.movePointLeft(1));
  }
}
