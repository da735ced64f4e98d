package dev.joist.benchmark;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What is timed: Joist under several settings, its peers, and a floor. */
enum Tool {
  JOIST(Role.SUBJECT),
  JOIST_256M(Role.SUBJECT),
  JOIST_512M(Role.SUBJECT),
  /** Joist with only the first of its passes. */
  JOIST_FIRST_PASS(Role.SUBJECT),
  /** Joist on the Parquet files of a table, without its log. */
  JOIST_FILES(Role.SUBJECT),
  JOIST_SPARK(Role.SUBJECT),
  /** Joist on a tenth of the rows, to show how its time grows. */
  JOIST_TENTH(Role.SUBJECT),
  /** Joist on even keys, in place of a hot one. */
  JOIST_EVEN(Role.SUBJECT),
  /** Joist with {@code --keep-order}. */
  JOIST_ORDERED(Role.SUBJECT),
  DUCKDB(Role.PEER),
  /** DuckDB with an overlap as a user would write it, where {@link #DUCKDB} has a tuned query. */
  DUCKDB_PLAIN(Role.PEER),
  /** psql's export to CSV, and then DuckDB. */
  PSQL_DUCKDB(Role.PEER),
  POLARS(Role.PEER),
  SPARK_SQL(Role.PEER),
  MAPREDUCE(Role.PEER),
  SORT_JOIN(Role.PEER),
  BEDTOOLS(Role.PEER),
  RAPIDFUZZ(Role.PEER),
  SPLINK(Role.PEER),
  /** Copies the inputs into one file. */
  COPY(Role.FLOOR);

  /** A floor joins nothing, so it has no result to check. */
  enum Role {
    SUBJECT,
    PEER,
    FLOOR
  }

  private static final Set<Work> IN_SMALL_HEAP =
      Set.of(Work.PARQUET, Work.DIFF, Work.TOTALS, Work.OVERLAP, Work.APPLY);

  private final Role role;

  Tool(Role role) {
    this.role = role;
  }

  Role role() {
    return role;
  }

  boolean runs(Work work) {
    if (work == Work.POSTGRES) {
      return this == JOIST || this == JOIST_256M || this == PSQL_DUCKDB;
    }
    if (work.scenario() instanceof StatementPasses) {
      return work != Work.FIRST_PASS
          && (this == JOIST || this == JOIST_512M || this == JOIST_FIRST_PASS);
    }
    if (work.scenario() instanceof SimilarWorks) {
      return this == JOIST
          || this == (work == Work.NAMES ? RAPIDFUZZ : work == Work.PEOPLE ? SPLINK : JOIST_TENTH);
    }
    if (work.isOrdered()) {
      return this == JOIST
          || this == DUCKDB
          || (work == Work.AS_OF_NO_KEY && (this == JOIST_256M || this == JOIST_TENTH));
    }
    if (work.isShuffledFullJoin()) {
      return this == JOIST
          || this == DUCKDB
          || (this == JOIST_EVEN && work == Work.HOT)
          || (this == JOIST_ORDERED && work == Work.EVEN);
    }
    if (work.inputFormat() != FileFormat.CSV || !(work.scenario() instanceof OrdersJoin)) {
      return this == JOIST
          || this == DUCKDB
          || (this == JOIST_256M && IN_SMALL_HEAP.contains(work))
          || (this == JOIST_FILES && work == Work.DELTA)
          || ((this == BEDTOOLS || this == DUCKDB_PLAIN) && work == Work.OVERLAP);
    }
    return switch (this) {
      case JOIST_256M, JOIST_ORDERED -> work == Work.BIG;
      case JOIST_512M,
          JOIST_FIRST_PASS,
          JOIST_FILES,
          PSQL_DUCKDB,
          JOIST_EVEN,
          BEDTOOLS,
          DUCKDB_PLAIN,
          RAPIDFUZZ,
          SPLINK ->
          false;
      case JOIST_SPARK -> work == Work.LOOKUP || work == Work.BIG;
      case JOIST_TENTH -> work != Work.TINY;
      case SPARK_SQL, MAPREDUCE -> work != Work.STAR; // Their programs join two files.
      // The script joins two plain files, and neither sort nor join knows of quotes.
      case SORT_JOIN -> work != Work.STAR && work != Work.GZIP && work != Work.WIDE;
      case COPY -> work != Work.GZIP;
      case JOIST, DUCKDB, POLARS -> true;
    };
  }

  /** Returns after how long a peer that takes quadratic time has shown enough, and is stopped. */
  Optional<Duration> patience() {
    return this == DUCKDB_PLAIN ? Optional.of(Duration.ofMinutes(1)) : Optional.empty();
  }

  Dataset input(Dataset dataset) {
    return switch (this) {
      case JOIST_TENTH -> dataset.tenth();
      case JOIST_FILES -> dataset.of(Work.PARQUET_CSV);
      case JOIST_EVEN -> dataset.of(Work.EVEN);
      case JOIST_FIRST_PASS -> dataset.of(Work.FIRST_PASS);
      default -> dataset;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
