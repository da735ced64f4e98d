package dev.joist.format.parquet.write;

/** Takes the values of one top-level column. */
interface ColumnWriter {
  /** Stands for a null among spans. */
  long NULL = -1;

  /** Adds the values whose {@link Span}s stand between two indexes. It may change those. */
  void add(byte[] bytes, long[] spans, int from, int to);
}
