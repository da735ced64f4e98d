package dev.joist.benchmark;

import java.math.BigDecimal;
import java.nio.file.Path;

/** Where the two input files of a work lie, at one scale. */
record Dataset(Path folder, Work work, BigDecimal scale) {
  /** The second column of every left file and the first of every right file. */
  static final String KEY = "customer_id";

  String name() {
    return work == Work.TINY ? "tiny" : work + "-" + scale.stripTrailingZeros().toPlainString();
  }

  Path left() {
    return folder.resolve(name() + "-left.csv");
  }

  Path right() {
    return folder.resolve(name() + "-right.csv");
  }

  Dataset tenth() {
    return new Dataset(folder, work, scale.movePointLeft(1));
  }
}
