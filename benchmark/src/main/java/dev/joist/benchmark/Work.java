package dev.joist.benchmark;

import java.util.List;
import java.util.Locale;

/** The joins that are timed, with their sizes at full scale. */
enum Work {
  LOOKUP(50_000_000, 1_000_000),
  BIG(50_000_000, 50_000_000),
  WIDE(10_000_000, 2_500_000),
  /** The left keys follow Zipf's law. */
  SKEWED(50_000_000, 10_000_000),
  /** The orders also refer to products, stores and dates, whose numbers do not scale. */
  STAR(20_000_000, 1_000_000),
  /** The files of lookup, with the left one gzipped. */
  GZIP(LOOKUP.leftRows, LOOKUP.rightRows),
  /** The rows of wide, with types, from Parquet to Parquet. */
  PARQUET(WIDE.leftRows, WIDE.rightRows),
  /** The files of parquet, to CSV. */
  PARQUET_CSV(WIDE.leftRows, WIDE.rightRows),
  /** The rows of wide, with types, from JSON Lines to JSON Lines. */
  JSONL(WIDE.leftRows, WIDE.rightRows),
  /** Events with the price in force, over 5,000 keys. */
  AS_OF(20_000_000, 2_000_000),
  /** The same with no key, and as many prices as events. */
  AS_OF_NO_KEY(20_000_000, 20_000_000),
  /** Addresses with the range that holds them. */
  RANGE(20_000_000, 500_000),
  /** The orders of wide, against a shuffled copy in which a hundredth have changed. */
  DIFF(WIDE.leftRows, WIDE.leftRows),
  /** The same, where the copy is Parquet with types. */
  DIFF_TYPED(WIDE.leftRows, WIDE.leftRows),
  /** The same, where the orders are in a PostgreSQL table. */
  POSTGRES(WIDE.leftRows, WIDE.leftRows),
  /** Parquet-csv, where the orders are a Delta table with a deletion vector. */
  DELTA(WIDE.leftRows, WIDE.rightRows),
  /** Lookup, with a filter and a computed column. */
  COMPUTED(LOOKUP.leftRows, LOOKUP.rightRows),
  /** The customers of lookup, with the count and the sum of their orders. */
  TOTALS(LOOKUP.rightRows, LOOKUP.leftRows),
  /** Ranges with those that overlap them, on 24 keys. */
  OVERLAP(5_000_000, 5_000_000),
  /** The orders of star, with changes applied. */
  APPLY(STAR.leftRows, 1_000_000),
  /** Payments against invoices in three passes, of which the first matches nine tenths. */
  PASSES(10_000_000, 10_000_000),
  /** The same files in three passes on equal keys. */
  KEY_PASSES(PASSES.leftRows, PASSES.rightRows),
  /** The first pass of either, as a join by itself. */
  FIRST_PASS(PASSES.leftRows, PASSES.rightRows),
  /** Names of companies, matched by likeness. */
  NAMES(100_000, 100_000),
  MANY_NAMES(1_000_000, 1_000_000),
  /** People in five columns, matched by likeness. */
  PEOPLE(100_000, 100_000),
  /** A full join that Joist is told to shuffle. */
  EVEN(40_000_000, 4_000_000),
  /** The same, with one key on four fifths of the left's rows. */
  HOT(EVEN.leftRows, EVEN.rightRows),
  /** The same, where a twentieth of the left's rows match. */
  SPARSE(EVEN.leftRows, EVEN.rightRows),
  SMALL(1_000_000, 1_000_000),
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

  Scenario scenario() {
    return switch (this) {
      case AS_OF, AS_OF_NO_KEY, RANGE -> new OrderedWorks();
      case DIFF -> new DiffWork(FileFormat.CSV);
      case DIFF_TYPED -> new DiffWork(FileFormat.PARQUET);
      case POSTGRES -> new DatabaseDiff();
      case DELTA -> new DeltaOrders();
      case COMPUTED -> new ComputedLookup();
      case TOTALS -> new OrderTotals();
      case OVERLAP -> new GenomeOverlap();
      case NAMES, MANY_NAMES -> SimilarWorks.NAMES;
      case PEOPLE -> SimilarWorks.PEOPLE;
      case APPLY -> new OrderChanges();
      case PASSES -> StatementPasses.BY_AMOUNTS;
      case KEY_PASSES -> StatementPasses.BY_KEYS;
      case FIRST_PASS -> new StatementPasses(List.of());
      default -> new OrdersJoin();
    };
  }

  boolean isOrdered() {
    return this == AS_OF || this == AS_OF_NO_KEY || this == RANGE;
  }

  boolean isShuffledFullJoin() {
    return this == EVEN || this == HOT || this == SPARSE;
  }

  FileFormat inputFormat() {
    return this == PARQUET_CSV ? FileFormat.PARQUET : outputFormat();
  }

  FileFormat outputFormat() {
    return this == PARQUET ? FileFormat.PARQUET : this == JSONL ? FileFormat.JSONL : FileFormat.CSV;
  }

  /** What the orders are joined with, in order. */
  List<Dimension> dimensions() {
    return this == STAR ? List.of(Dimension.values()) : List.of(Dimension.CUSTOMERS);
  }

  private int scaled(int rows, double scale) {
    return this == TINY ? rows : Math.toIntExact(Math.max(1, Math.round(rows * scale)));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
