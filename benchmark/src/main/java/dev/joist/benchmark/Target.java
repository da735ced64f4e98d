package dev.joist.benchmark;

import static dev.joist.benchmark.Tool.BEAM;
import static dev.joist.benchmark.Tool.DUCKDB;
import static dev.joist.benchmark.Tool.JOIST;
import static dev.joist.benchmark.Tool.JOIST_256M;
import static dev.joist.benchmark.Tool.JOIST_SPARK;
import static dev.joist.benchmark.Tool.JOIST_TENTH;
import static dev.joist.benchmark.Tool.MAPREDUCE;
import static dev.joist.benchmark.Tool.SPARK_SQL;
import static dev.joist.benchmark.Work.BIG;
import static dev.joist.benchmark.Work.LOOKUP;
import static dev.joist.benchmark.Work.SKEWED;
import static dev.joist.benchmark.Work.TINY;
import static dev.joist.benchmark.Work.WIDE;

import java.util.List;
import java.util.Locale;

/** What Joist is to achieve on one work: mostly a bound on the ratio of two tools' figures. */
record Target(Work work, Kind kind, List<Tool> tools, double bound) {
  /** What is compared. */
  enum Kind {
    TIME_AT_MOST,
    TIME_AT_LEAST,
    MEMORY_AT_MOST,
    FINISHES
  }

  static final List<Target> ALL =
      List.of(
          new Target(LOOKUP, Kind.TIME_AT_MOST, List.of(JOIST, DUCKDB), 0.8),
          new Target(BIG, Kind.TIME_AT_MOST, List.of(JOIST, DUCKDB), 0.8),
          new Target(SKEWED, Kind.TIME_AT_MOST, List.of(JOIST, DUCKDB), 0.8),
          new Target(WIDE, Kind.TIME_AT_MOST, List.of(JOIST, DUCKDB), 0.6),
          new Target(BIG, Kind.MEMORY_AT_MOST, List.of(JOIST, DUCKDB), 1 / 3.0),
          new Target(BIG, Kind.FINISHES, List.of(JOIST_256M), 0),
          new Target(LOOKUP, Kind.TIME_AT_LEAST, List.of(MAPREDUCE, JOIST), 6),
          new Target(LOOKUP, Kind.TIME_AT_LEAST, List.of(SPARK_SQL, JOIST), 6),
          new Target(LOOKUP, Kind.TIME_AT_LEAST, List.of(SPARK_SQL, JOIST_SPARK), 2),
          new Target(BIG, Kind.TIME_AT_LEAST, List.of(SPARK_SQL, JOIST_SPARK), 2),
          new Target(TINY, Kind.TIME_AT_MOST, List.of(JOIST, BEAM), 1.5),
          new Target(LOOKUP, Kind.TIME_AT_MOST, List.of(JOIST, JOIST_TENTH), 12),
          new Target(BIG, Kind.TIME_AT_MOST, List.of(JOIST, JOIST_TENTH), 12),
          new Target(SKEWED, Kind.TIME_AT_MOST, List.of(JOIST, JOIST_TENTH), 12),
          new Target(WIDE, Kind.TIME_AT_MOST, List.of(JOIST, JOIST_TENTH), 12));

  String measure() {
    return switch (kind) {
      case TIME_AT_MOST, TIME_AT_LEAST -> "time, " + tools.get(0) + " / " + tools.get(1);
      case MEMORY_AT_MOST -> "peak memory, " + tools.get(0) + " / " + tools.get(1);
      case FINISHES -> tools.get(0).toString();
    };
  }

  String goal() {
    return switch (kind) {
      case TIME_AT_MOST, MEMORY_AT_MOST -> String.format(Locale.ROOT, "at most %.2f", bound);
      case TIME_AT_LEAST -> String.format(Locale.ROOT, "at least %.2f", bound);
      case FINISHES -> "finishes";
    };
  }

  /** The figure reached, given a valid sample for each of the tools. */
  String reached(List<Sample> samples) {
    return kind == Kind.FINISHES ? "finished" : String.format(Locale.ROOT, "%.2f", ratio(samples));
  }

  boolean isMet(List<Sample> samples) {
    return switch (kind) {
      case TIME_AT_MOST, MEMORY_AT_MOST -> ratio(samples) <= bound;
      case TIME_AT_LEAST -> ratio(samples) >= bound;
      case FINISHES -> true;
    };
  }

  private double ratio(List<Sample> samples) {
    return kind == Kind.MEMORY_AT_MOST
        ? samples.get(0).megabytes() / samples.get(1).megabytes()
        : samples.get(0).seconds() / samples.get(1).seconds();
  }
}
