package dev.joist.source.database;

import dev.joist.job.Input;
import dev.joist.kernel.type.ColumnType;
import dev.joist.report.InputReport;
import dev.joist.source.database.spool.DatabaseColumn;
import dev.joist.source.database.spool.Spool;
import dev.joist.source.database.spool.SpooledColumn;
import dev.joist.source.database.spool.SpooledTable;
import dev.joist.source.spi.Source;
import dev.joist.table.SizeEstimate;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.InputStats;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;

/** The rows of a table or a query, in scratch files. It no longer knows its database. */
record FetchedSource(DatabaseSchema layout, SpooledTable table, Spool spool, List<String> notes)
    implements Source {
  static final String FORMAT = "a database";

  static FetchedSource of(
      Input input, String name, Fetch fetch, Spool spool, List<String> ofDatabase) {
    List<String> names = fetch.all().stream().map(DatabaseColumn::name).toList();
    List<ColumnType> types =
        new ArrayList<>(fetch.all().stream().map(DatabaseColumn::type).toList());
    List<String> notes = new ArrayList<>(ofDatabase);
    for (int place = 0; place < fetch.wanted().size(); place++) {
      int number = fetch.wanted().get(place);
      SpooledColumn column = spool.columns().get(place);
      types.set(number, column.type());
      String misfit = column.misfit();
      if (misfit != null) {
        notes.add(
            "the column %s is read as text, since its type cannot hold %s."
                .formatted(Phrases.quoted(names.get(number)), Phrases.quoted(misfit)));
      }
    }
    return new FetchedSource(
        new DatabaseSchema(input, name, names, List.copyOf(types)),
        new SpooledTable(
            name, fetch.folder(), new TableSchema(names, List.copyOf(types), true), fetch.wanted()),
        spool,
        List.copyOf(notes));
  }

  @Override
  public Input input() {
    return layout.input();
  }

  @Override
  public String format() {
    return FORMAT;
  }

  @Override
  public String describe() {
    return layout.name();
  }

  @Override
  public TableSchema schema() {
    return layout.schema();
  }

  @Override
  public int ownWidth() {
    return layout.names().size();
  }

  @Override
  public SizeEstimate size() {
    return spool.size();
  }

  @Override
  public List<Part> parts() {
    return List.of(layout.part(bytes -> spool.splits(table, bytes)));
  }

  @Override
  public double shareOf(List<Integer> columns) {
    return Math.min(1, (double) columns.size() / table.fetched().size());
  }

  @Override
  public boolean lacksNulls() {
    return false;
  }

  @Override
  public InputReport report(InputStats read) {
    return read.report(input(), 1, 0, 0, notes);
  }

  /** Nobody else writes to its files. */
  @Override
  public void checkUnchanged() {}
}
