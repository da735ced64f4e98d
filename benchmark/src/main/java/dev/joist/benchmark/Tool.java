package dev.joist.benchmark;

import java.util.Locale;

/** What is timed: Joist under several settings, its peers, and two floors. */
enum Tool {
  JOIST(Role.SUBJECT),
  JOIST_256M(Role.SUBJECT),
  JOIST_SPARK(Role.SUBJECT),
  /** Joist on a tenth of the rows, to show how its time grows. */
  JOIST_TENTH(Role.SUBJECT),
  DUCKDB(Role.PEER),
  SPARK_SQL(Role.PEER),
  MAPREDUCE(Role.PEER),
  SORT_JOIN(Role.PEER),
  /** Copies both inputs into one file. */
  COPY(Role.FLOOR),
  /** A one-element Beam pipeline, started as Joist is. */
  BEAM(Role.FLOOR);

  /** A floor joins nothing, so it has no result to check. */
  enum Role {
    SUBJECT,
    PEER,
    FLOOR
  }

  private final Role role;

  Tool(Role role) {
    this.role = role;
  }

  Role role() {
    return role;
  }

  boolean runs(Work work) {
    return switch (this) {
      case JOIST_256M -> work == Work.BIG;
      case JOIST_SPARK -> work == Work.LOOKUP || work == Work.BIG;
      case JOIST_TENTH -> work != Work.TINY;
      case SORT_JOIN -> work != Work.WIDE; // Neither sort nor join knows of quotes.
      case BEAM -> work == Work.TINY;
      default -> true;
    };
  }

  Dataset input(Dataset dataset) {
    return this == JOIST_TENTH ? dataset.tenth() : dataset;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
