package dev.joist.benchmark;

import static dev.joist.benchmark.Tool.DUCKDB;
import static dev.joist.benchmark.Tool.JOIST;
import static dev.joist.benchmark.Tool.JOIST_256M;
import static dev.joist.benchmark.Tool.POLARS;
import static dev.joist.benchmark.Work.BIG;
import static dev.joist.benchmark.Work.GZIP;
import static dev.joist.benchmark.Work.LOOKUP;
import static dev.joist.benchmark.Work.SKEWED;
import static dev.joist.benchmark.Work.SMALL;
import static dev.joist.benchmark.Work.STAR;
import static dev.joist.benchmark.Work.WIDE;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * What Joist is to achieve on one work: mostly a bound on the ratio of the first tool's figure to
 * the best of the others'.
 */
record Target(Work work, Kind kind, List<Tool> tools, double bound) {
  /** What is compared. */
  enum Kind {
    TIME,
    /** The same, after a second is taken off the first tool's, for reading a table's log. */
    TIME_LESS_A_SECOND,
    /** See {@link Trial#serialShare}. */
    SERIAL_SHARE,
    MEMORY,
    SIZE,
    /** The share of true pairs that the tool neither accepts nor puts up for review. */
    LOST,
    FINISHES
  }

  static final List<Target> ALL =
      List.of(
          time(WIDE, 0.33),
          time(LOOKUP, 0.4),
          time(STAR, 0.45),
          time(BIG, 0.45),
          time(SKEWED, 0.45),
          time(GZIP, 0.8),
          time(SMALL, 2),
          new Target(Work.PARQUET, Kind.TIME, List.of(JOIST, DUCKDB), 0.7),
          new Target(Work.PARQUET_CSV, Kind.TIME, List.of(JOIST, DUCKDB), 0.7),
          new Target(Work.JSONL, Kind.TIME, List.of(JOIST, DUCKDB), 1),
          new Target(Work.PARQUET, Kind.SIZE, List.of(JOIST, DUCKDB), 1.2),
          new Target(Work.AS_OF, Kind.TIME, List.of(JOIST, DUCKDB), 0.4),
          new Target(Work.RANGE, Kind.TIME, List.of(JOIST, DUCKDB), 0.5),
          new Target(Work.AS_OF_NO_KEY, Kind.TIME, List.of(JOIST, DUCKDB), 0.9),
          new Target(Work.AS_OF_NO_KEY, Kind.TIME, List.of(JOIST_256M, Tool.JOIST_TENTH), 14),
          new Target(Work.DIFF, Kind.TIME, List.of(JOIST, DUCKDB), 0.5),
          new Target(Work.DIFF, Kind.FINISHES, List.of(JOIST_256M), 0),
          new Target(Work.DIFF_TYPED, Kind.TIME, List.of(JOIST, DUCKDB), 0.7),
          new Target(Work.POSTGRES, Kind.TIME, List.of(JOIST, Tool.PSQL_DUCKDB), 1),
          new Target(Work.POSTGRES, Kind.FINISHES, List.of(JOIST_256M), 0),
          new Target(Work.DELTA, Kind.TIME_LESS_A_SECOND, List.of(JOIST, Tool.JOIST_FILES), 1.2),
          new Target(Work.COMPUTED, Kind.TIME, List.of(JOIST, DUCKDB), 0.6),
          new Target(Work.TOTALS, Kind.TIME, List.of(JOIST, DUCKDB), 0.6),
          new Target(Work.TOTALS, Kind.FINISHES, List.of(JOIST_256M), 0),
          new Target(Work.OVERLAP, Kind.TIME, List.of(JOIST, Tool.DUCKDB_PLAIN), 0.3),
          new Target(Work.OVERLAP, Kind.TIME, List.of(JOIST, DUCKDB), 1),
          new Target(Work.OVERLAP, Kind.TIME, List.of(JOIST, Tool.BEDTOOLS), 1),
          new Target(Work.OVERLAP, Kind.FINISHES, List.of(JOIST_256M), 0),
          new Target(Work.APPLY, Kind.TIME, List.of(JOIST, DUCKDB), 0.5),
          new Target(Work.APPLY, Kind.FINISHES, List.of(JOIST_256M), 0),
          new Target(Work.PASSES, Kind.TIME, List.of(JOIST, Tool.JOIST_FIRST_PASS), 1.5),
          new Target(Work.KEY_PASSES, Kind.TIME, List.of(JOIST, Tool.JOIST_FIRST_PASS), 1.5),
          new Target(Work.PASSES, Kind.FINISHES, List.of(Tool.JOIST_512M), 0),
          new Target(Work.NAMES, Kind.TIME, List.of(JOIST, Tool.RAPIDFUZZ), 0.1),
          new Target(Work.MANY_NAMES, Kind.TIME, List.of(JOIST, Tool.JOIST_TENTH), 15),
          new Target(Work.MANY_NAMES, Kind.LOST, List.of(JOIST), 0.02),
          new Target(Work.PEOPLE, Kind.TIME, List.of(JOIST, Tool.SPLINK), 0.5),
          new Target(Work.HOT, Kind.TIME, List.of(JOIST, Tool.JOIST_EVEN), 1.3),
          new Target(Work.EVEN, Kind.TIME, List.of(Tool.JOIST_ORDERED, JOIST), 1.5),
          new Target(BIG, Kind.TIME, List.of(Tool.JOIST_ORDERED, JOIST), 1.5),
          new Target(LOOKUP, Kind.TIME, List.of(Tool.JOIST_SPARK, Tool.SPARK_SQL), 1 / 3.0),
          new Target(BIG, Kind.TIME, List.of(Tool.JOIST_SPARK, Tool.SPARK_SQL), 1 / 3.0),
          new Target(LOOKUP, Kind.SERIAL_SHARE, List.of(JOIST), 0.05),
          new Target(BIG, Kind.SERIAL_SHARE, List.of(JOIST), 0.05),
          new Target(WIDE, Kind.SERIAL_SHARE, List.of(JOIST), 0.1),
          memory(SKEWED, 1),
          memory(STAR, 1),
          memory(Work.PARQUET, 1),
          memory(Work.PARQUET_CSV, 1),
          memory(LOOKUP, 1),
          memory(WIDE, 1),
          memory(BIG, 0.25),
          new Target(BIG, Kind.FINISHES, List.of(JOIST_256M), 0));

  private static Target time(Work work, double bound) {
    return new Target(work, Kind.TIME, List.of(JOIST, DUCKDB, POLARS), bound);
  }

  private static Target memory(Work work, double bound) {
    return new Target(work, Kind.MEMORY, List.of(JOIST, DUCKDB), bound);
  }

  String measure() {
    String others = tools.stream().skip(1).map(Tool::toString).collect(joining(" and "));
    String ratio = tools.get(0) + " / " + (tools.size() > 2 ? "best of " : "") + others;
    return switch (kind) {
      case TIME -> "time, " + ratio;
      case TIME_LESS_A_SECOND -> "time less a second, " + ratio;
      case SERIAL_SHARE -> "serial share, " + tools.get(0);
      case MEMORY -> "peak memory, " + ratio;
      case SIZE -> "size of the output, " + ratio;
      case LOST -> "true pairs neither accepted nor shown, " + tools.get(0);
      case FINISHES -> tools.get(0).toString();
    };
  }

  String goal() {
    return kind == Kind.FINISHES ? "finishes" : String.format(Locale.ROOT, "at most %.2f", bound);
  }

  /** The figure reached, given a valid sample for each of the tools. */
  String reached(List<Sample> samples) {
    if (kind == Kind.FINISHES) {
      return "finished";
    }
    boolean isBound = samples.stream().anyMatch(sample -> sample.status() == Sample.Status.STOPPED);
    return String.format(
        Locale.ROOT, isBound ? "under %.2f" : kind == Kind.LOST ? "%.3f" : "%.2f", ratio(samples));
  }

  boolean isMet(List<Sample> samples) {
    return kind == Kind.FINISHES || ratio(samples) <= bound;
  }

  private double ratio(List<Sample> samples) {
    if (kind == Kind.LOST) {
      return 1 - samples.get(0).first().trial().shownShare();
    }
    if (kind == Kind.SERIAL_SHARE) {
      return samples.get(0).serialShare();
    }
    ToDoubleFunction<Sample> figure =
        kind == Kind.MEMORY
            ? Sample::megabytes
            : kind == Kind.SIZE ? sample -> sample.first().trial().outputBytes() : Sample::seconds;
    double best = samples.stream().skip(1).mapToDouble(figure).min().orElseThrow();
    return (figure.applyAsDouble(samples.get(0)) - (kind == Kind.TIME_LESS_A_SECOND ? 1 : 0))
        / best;
  }
}
