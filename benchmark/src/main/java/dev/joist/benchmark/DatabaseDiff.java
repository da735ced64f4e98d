package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Diff-typed, with the old orders in a PostgreSQL table. {@code scripts/with-databases} starts the
 * server.
 */
final class DatabaseDiff implements Scenario {
  private static final DiffWork OF_FILES = new DiffWork(FileFormat.PARQUET);

  @Override
  public Path left(Dataset data) {
    return data.of(Work.DIFF_TYPED).left();
  }

  @Override
  public Path right(Dataset data) {
    return data.of(Work.DIFF_TYPED).right();
  }

  private static String table(Dataset data) {
    return data.name().replaceAll("\\W", "_");
  }

  private static String psql(String statement) throws IOException, InterruptedException {
    return Processes.firstLine("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", statement);
  }

  @Override
  public void generate(Dataset data) throws IOException, InterruptedException {
    data.of(Work.DIFF_TYPED).generate();
    if (psql("SELECT to_regclass('%s')".formatted(table(data))).isEmpty()) {
      System.err.println("Loading " + table(data));
      psql(
          "CREATE UNLOGGED TABLE %s (%s)"
              .formatted(table(data), DiffWork.TYPES.replaceAll("[:']", "")));
      psql("\\copy %s FROM %s CSV HEADER".formatted(table(data), FileFormat.literal(left(data))));
      // Otherwise the first reader would pay for marking every row as committed.
      psql("VACUUM FREEZE ANALYZE " + table(data));
    }
  }

  @Override
  public List<String> arguments(Dataset data) {
    return Commands.words(
        "diff",
        System.getenv("JOIST_TEST_POSTGRESQL"),
        right(data),
        "--left-table",
        table(data),
        "--on",
        DiffWork.KEY);
  }

  @Override
  public String query(Dataset data) {
    return query(data, left(data));
  }

  /** Returns DuckDB's comparison of an export. */
  static String query(Dataset data, Path export) {
    return OF_FILES.query(data.of(Work.DIFF_TYPED), FileFormat.typedCsv(export, DiffWork.TYPES));
  }

  /** Returns psql's command that makes the export. */
  static String export(Dataset data, Path export) {
    return "\\copy %s TO %s CSV HEADER".formatted(table(data), FileFormat.literal(export));
  }
}
