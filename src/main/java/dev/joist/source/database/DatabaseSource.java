package dev.joist.source.database;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.RunFailedException;
import dev.joist.report.InputReport;
import dev.joist.resources.RunFolders;
import dev.joist.source.database.spool.DatabaseColumn;
import dev.joist.source.spi.Source;
import dev.joist.storage.Storage;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.InputStats;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A table or a query whose columns are known, and of which no row has been read yet. */
record DatabaseSource(
    Input input,
    Database database,
    Relation relation,
    List<DatabaseColumn> columns,
    Optional<SizeEstimate> estimate,
    RunFolders folders,
    int number)
    implements Source {

  static DatabaseSource open(Database database, Input input, int number, RunFolders folders)
      throws IOException {
    String sql = input.query();
    if (sql != null && input.table() != null) {
      throw new InvalidJobException(
          "Input %s has both --table and --query. Drop one, or give each for one input, as with --left-table."
              .formatted(input.name()));
    }
    Relation query = sql == null ? null : Relation.Query.of(sql);
    return new Transaction(database, query, Transaction.Purpose.DESCRIBE)
        .run(
            connection -> {
              Relation relation =
                  query != null
                      ? query
                      : TableName.choose(
                              database.tables(connection), input.table(), database.name())
                          .relation(connection);
              return new DatabaseSource(
                  input,
                  database,
                  relation,
                  database.describe(connection, relation),
                  database.estimate(connection, relation),
                  folders,
                  number);
            });
  }

  @Override
  public boolean awaitsFetch() {
    return true;
  }

  @Override
  public Source fetch(List<Integer> used) throws IOException {
    List<Integer> own = used.stream().filter(column -> column < columns.size()).toList();
    // Even rows of which no value is used must be counted.
    Fetch fetch =
        new Fetch(
            relation,
            columns,
            own.isEmpty() ? List.of(0) : own,
            folders.scratch().child("stream-of-input-" + number));
    fetch.folder().storage().createDirectory(fetch.folder().path(), Storage.Access.USUAL);
    return new Transaction(database, relation, Transaction.Purpose.READ)
        .run(
            connection -> {
              database.prepareToRead(connection, relation);
              if (!database.describe(connection, relation).equals(columns)) {
                throw new RunFailedException(
                    "The columns of "
                        + describe()
                        + " changed while the run was planned. Run it again.",
                    null);
              }
              List<String> notes = database.notes(connection, relation);
              return FetchedSource.of(
                  input, describe(), fetch, database.read(connection, fetch), notes);
            });
  }

  @Override
  public String format() {
    return FetchedSource.FORMAT;
  }

  @Override
  public String describe() {
    return relation.describe() + " of " + database.name();
  }

  private DatabaseSchema layout() {
    return new DatabaseSchema(
        input,
        describe(),
        columns.stream().map(DatabaseColumn::name).toList(),
        columns.stream().map(DatabaseColumn::type).toList());
  }

  @Override
  public TableSchema schema() {
    return layout().schema();
  }

  @Override
  public int ownWidth() {
    return columns.size();
  }

  @Override
  public SizeEstimate size() {
    return estimate.orElse(new SizeEstimate(0, 0, 0, false));
  }

  @Override
  public List<Part> parts() {
    long bytes = size().dataBytes();
    return List.of(
        layout()
            .part(
                target ->
                    Collections.nCopies(
                        (int) (bytes / Math.max(1, target)) + 1,
                        new Unfetched(Math.min(bytes, target)))));
  }

  /**
   * Lets a plan count its tasks. It is never empty, since that would pass for a table with no rows.
   */
  private record Unfetched(long dataBytes) implements Split {
    @Override
    public long diskBytes() {
      return dataBytes;
    }

    @Override
    public BatchReader open(ColumnRequest request, ScanContext context) {
      throw new IllegalStateException("A database's rows are read before they were fetched");
    }
  }

  @Override
  public double shareOf(List<Integer> some) {
    return Math.min(1, (double) some.size() / columns.size());
  }

  @Override
  public boolean lacksNulls() {
    return false;
  }

  @Override
  public List<String> notes() {
    return List.of(
        (estimate.isPresent() ? "its size is the database's own guess." : "its size is not known.")
            + " A run fetches its rows, and then plans again.");
  }

  @Override
  public InputReport report(InputStats read) {
    return read.report(input, 1, 0, 0, notes());
  }

  @Override
  public void checkUnchanged() {}
}
