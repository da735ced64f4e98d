package dev.joist.source.delta;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.joist.job.BadDataException;
import dev.joist.job.InvalidJobException;
import dev.joist.job.JoistException;
import dev.joist.source.lake.Constant;
import dev.joist.source.lake.DataFile;
import dev.joist.source.lake.Snapshot;
import dev.joist.source.lake.SnapshotChoice;
import dev.joist.source.lake.TableField;
import dev.joist.source.lake.TableFolder;
import dev.joist.storage.Location;
import dev.joist.table.RowGroup;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.InvalidTableException;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.internal.DeltaHistoryManager;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;

/** Replays the log of a Delta table, to find the files of one version. */
public final class DeltaLog {
  private final TableFolder table;
  private final LogStorage storage;
  private final Engine engine;

  /** A column, and the name by which the log knows it. */
  private record Logged(TableField field, String name, boolean isPartition) {}

  private DeltaLog(TableFolder table) {
    this.table = table;
    storage = new LogStorage(table);
    engine = new ReadOnlyEngine(storage);
  }

  public static Snapshot read(TableFolder table, SnapshotChoice choice) throws IOException {
    DeltaLog log = new DeltaLog(table);
    try {
      return log.list(log.load(choice));
    } catch (RuntimeException thrown) {
      throw log.explain(thrown);
    }
  }

  private JoistException explain(RuntimeException thrown) throws IOException {
    String message =
        String.valueOf(thrown.getMessage())
            .replace(LogStorage.ROOT, table.name())
            .replaceFirst("\\.$", "");
    if (thrown instanceof InvalidTableException || thrown instanceof TableNotFoundException) {
      return new BadDataException(
          "The Delta log of %s lacks what this version needs (%s). Read a later version, or copy the whole table."
              .formatted(table.name(), message));
    }
    boolean needsCatalog = message.contains("catalogManaged");
    return thrown instanceof KernelException || needsCatalog
        ? new InvalidJobException(
            "%s is a Delta table with a feature that Joist cannot read (%s). Export its rows with its own tools, and join those."
                .formatted(table.name(), needsCatalog ? "catalogManaged" : message))
        : table.explain(thrown);
  }

  private io.delta.kernel.Snapshot load(SnapshotChoice choice) {
    io.delta.kernel.Snapshot newest = TableManager.loadSnapshot(LogStorage.ROOT).build(engine);
    long version =
        choice instanceof SnapshotChoice.Numbered numbered
            ? numbered.number()
            : choice instanceof SnapshotChoice.AsOf asOf
                ? versionAt(newest, asOf.moment())
                : newest.getVersion();
    if (version < 0 || version > newest.getVersion()) {
      throw new InvalidJobException(
          "%s has no version %d. Its newest is %d."
              .formatted(table.name(), version, newest.getVersion()));
    }
    return version == newest.getVersion()
        ? newest
        : TableManager.loadSnapshot(LogStorage.ROOT).atVersion(version).build(engine);
  }

  private long versionAt(io.delta.kernel.Snapshot newest, Instant moment) {
    try {
      return DeltaHistoryManager.getVersionBeforeOrAtTimestamp(
          engine, newest.getLogPath(), moment.toEpochMilli(), newest, List.of());
    } catch (KernelException beforeTheFirst) {
      throw new InvalidJobException(
          "%s has no version as old as %s. A commit's time is usually that of its file, which a copy changes. Give a version's number: the newest is %d."
              .formatted(table.name(), moment, newest.getVersion()));
    }
  }

  private Snapshot list(io.delta.kernel.Snapshot version) throws IOException {
    DeltaSchema schema =
        new DeltaSchema(
            table.name(), ColumnMapping.getColumnMappingMode(version.getTableProperties()));
    List<TableField> fields = schema.fields(version.getSchema());
    List<Logged> columns =
        fields.stream()
            .map(
                field ->
                    new Logged(
                        field,
                        schema.storedName(version.getSchema().get(field.name())),
                        version.getPartitionColumnNames().stream()
                            .anyMatch(field.name()::equalsIgnoreCase)))
            .toList();
    // The log is replayed from its end, but rows are expected in the order in which they were
    // added.
    SortedMap<Long, List<DataFile>> byTime = new TreeMap<>();
    try (CloseableIterator<Row> rows =
        Utils.intoRows(
            version.getScanBuilder().build().getScanFiles(engine, /* includeStats= */ true))) {
      while (rows.hasNext()) {
        AddFile added = new AddFile(rows.next().getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
        byTime
            .computeIfAbsent(added.getModificationTime(), time -> new ArrayList<>())
            .add(describe(added, columns));
      }
    }
    return new Snapshot(
        "a Delta table",
        version.getVersion(),
        fields,
        byTime.values().stream()
            .flatMap(
                files ->
                    files.stream().sorted(Comparator.comparing(file -> file.location().path())))
            .toList(),
        List.of("read at version " + version.getVersion() + "."));
  }

  private DataFile describe(AddFile added, List<Logged> columns) {
    Location file = storage.locateData(added.getPath());
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    values.putAll(VectorUtils.toJavaMap(added.getPartitionValues()));
    JsonNode statistics = statistics(added);
    Map<String, Constant> partition = new HashMap<>();
    Map<String, RowGroup.Bounds> bounds = new HashMap<>();
    for (Logged column : columns) {
      TableField field = column.field();
      if (column.isPartition()) {
        partition.put(
            field.name(), LoggedValues.ofPartition(field.type(), values.get(column.name())));
      } else if (table.isFilteredBy(field.name())) {
        LoggedValues.bounds(
                field.type(),
                statistics.path("minValues").path(column.name()),
                statistics.path("maxValues").path(column.name()))
            .ifPresent(known -> bounds.put(field.name(), known));
      }
    }
    JsonNode rows = statistics.path("numRecords");
    Optional<DeletionVectorDescriptor> vector = added.getDeletionVector();
    return new DataFile(
        file,
        partition,
        bounds,
        rows.isIntegralNumber() ? OptionalLong.of(rows.longValue()) : OptionalLong.empty(),
        OptionalLong.of(vector.map(DeletionVectorDescriptor::getCardinality).orElse(0L)),
        positions -> {
          if (vector.isPresent()) {
            Arrays.stream(deleted(vector.get(), file)).forEach(positions);
          }
        });
  }

  /** They are optional, so a table reads without those that cannot be parsed. */
  private static JsonNode statistics(AddFile added) {
    try {
      return ActionFiles.JSON.readTree(added.getStatsJson().orElse(""));
    } catch (JsonProcessingException malformed) {
      return MissingNode.getInstance();
    }
  }

  private long[] deleted(DeletionVectorDescriptor vector, Location file) throws IOException {
    long[] positions;
    try {
      positions =
          DeletionVectorUtils.loadNewDvAndBitmap(engine, LogStorage.ROOT, vector)._2.toArray();
    } catch (RuntimeException thrown) {
      throw table.explain(thrown);
    }
    if (positions.length != vector.getCardinality()) {
      throw new BadDataException(
          "The deletion vector of "
              + table.nameOf(file)
              + " is not the one that the log describes. Fetch the table again.");
    }
    return positions;
  }
}
