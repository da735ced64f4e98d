package dev.joist.benchmark;

import java.util.Locale;

/** The joins that are timed, with their sizes at full scale. */
enum Work {
  LOOKUP(50_000_000, 1_000_000),
  BIG(50_000_000, 50_000_000),
  WIDE(10_000_000, 2_500_000),
  /** The right side is too large to broadcast, so the hot keys go through a shuffle. */
  SKEWED(50_000_000, 10_000_000),
  TINY(7, 2);

  private final int leftRows;
  private final int rightRows;

  Work(int leftRows, int rightRows) {
    this.leftRows = leftRows;
    this.rightRows = rightRows;
  }

  int leftRows(double scale) {
    return scaled(leftRows, scale);
  }

  int rightRows(double scale) {
    return scaled(rightRows, scale);
  }

  private int scaled(int rows, double scale) {
    return this == TINY ? rows : Math.toIntExact(Math.max(1, Math.round(rows * scale)));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
