package dev.joist.source;

import dev.joist.source.compute.InputFormulas;
import dev.joist.source.delta.DeltaLog;
import dev.joist.source.iceberg.IcebergLog;
import dev.joist.source.lake.LakeOpener;
import dev.joist.source.lake.Snapshot;
import dev.joist.source.lake.SnapshotChoice;
import dev.joist.source.lake.TableFolder;
import dev.joist.source.spi.Source;
import dev.joist.source.spi.SourceOpener;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.LoggedTable;
import dev.joist.table.OptionalLibrary;
import dev.joist.table.ReadOptions;
import java.io.IOException;

/** Opens Delta and Iceberg tables. Each one's library is loaded only for a table of its kind. */
final class LoggedTables {
  private static final String DELTA = "io.delta:delta-kernel-api";
  private static final String ICEBERG = "org.apache.iceberg:iceberg-core";

  private LoggedTables() {}

  static SourceOpener opener(LoggedTable found, LocationResolver resolver, InputFormulas formulas) {
    return (options, number) -> open(found, resolver, options, formulas, number);
  }

  private static Source open(
      LoggedTable found,
      LocationResolver resolver,
      ReadOptions options,
      InputFormulas formulas,
      int number)
      throws IOException {
    TableFolder table = new TableFolder(found.name(), found.root(), resolver, options);
    SnapshotChoice choice = SnapshotChoice.of(options.input());
    Snapshot snapshot =
        switch (found.kind()) {
          case DELTA_FOLDER ->
              OptionalLibrary.use("A Delta table", DELTA, () -> DeltaLog.read(table, choice));
          case ICEBERG_FOLDER ->
              OptionalLibrary.use(
                  "An Iceberg table", ICEBERG, () -> IcebergLog.read(table, choice));
          case ICEBERG_METADATA ->
              OptionalLibrary.use(
                  "An Iceberg table", ICEBERG, () -> IcebergLog.read(table, found.at(), choice));
        };
    return new LakeOpener(table, snapshot, formulas, number).open();
  }
}
