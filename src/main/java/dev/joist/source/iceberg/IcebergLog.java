package dev.joist.source.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.job.BadDataException;
import dev.joist.job.InvalidJobException;
import dev.joist.source.lake.DataFile;
import dev.joist.source.lake.Snapshot;
import dev.joist.source.lake.SnapshotChoice;
import dev.joist.source.lake.TableField;
import dev.joist.source.lake.TableFolder;
import dev.joist.storage.Location;
import dev.joist.table.RowGroup;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** Plans the scan of one snapshot of an Iceberg table. */
public final class IcebergLog {
  private static final String FORMAT = "an Iceberg table";

  private final TableFolder folder;
  private final MetadataStorage storage;
  private final Table table;
  private final IcebergSchema types;

  private IcebergLog(TableFolder folder, Location file) throws IOException {
    this.folder = folder;
    TableMetadata metadata = parse(folder, file);
    // Only where the metadata lies in its table's own folder does its place show where the table is
    // now.
    boolean isInItsFolder =
        file.parent().name().equals(MetadataFiles.FOLDER)
            && metadata
                .property(
                    TableProperties.WRITE_METADATA_LOCATION,
                    metadata.location() + "/" + MetadataFiles.FOLDER)
                .startsWith(metadata.location());
    storage =
        new MetadataStorage(folder, isInItsFolder ? metadata.location() : folder.root().toString());
    table =
        new BaseTable(new StaticTableOperations(metadata, storage), folder.name(), report -> {});
    String names = metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    types =
        new IcebergSchema(
            folder.name(), names == null ? NameMapping.empty() : NameMappingParser.fromJson(names));
  }

  /** Reads the table whose folder says which metadata file is current. */
  public static Snapshot read(TableFolder folder, SnapshotChoice choice) throws IOException {
    MetadataFiles files = new MetadataFiles(folder);
    Location current = files.current();
    return read(
        folder,
        current,
        choice,
        files
            .newerThan(current)
            .map(
                newer ->
                    "version-hint.text names "
                        + current.name()
                        + ", so "
                        + newer
                        + " was not read.")
            .stream()
            .toList());
  }

  /** Reads the table that a metadata file describes. */
  public static Snapshot read(TableFolder folder, Location metadata, SnapshotChoice choice)
      throws IOException {
    return read(folder, metadata, choice, List.of());
  }

  private static Snapshot read(
      TableFolder folder, Location metadata, SnapshotChoice choice, List<String> notes)
      throws IOException {
    try {
      return new IcebergLog(folder, metadata).plan(choice, notes);
    } catch (RuntimeException thrown) {
      throw folder.explain(thrown);
    }
  }

  private static TableMetadata parse(TableFolder folder, Location file) throws IOException {
    InputFile content =
        new InMemoryInputFile(file.name(), new MetadataStorage(folder, "").read(file, 1));
    TableMetadata metadata;
    try {
      metadata = TableMetadataParser.read(content);
    } catch (RuntimeException thrown) {
      String reason = String.valueOf(thrown.getMessage());
      throw reason.contains("unsupported version") || reason.contains("Cannot parse type")
          ? unsupported(folder, reason)
          : new BadDataException(
              "%s is damaged, or is no metadata of an Iceberg table (%s). Fetch it again."
                  .formatted(folder.nameOf(file), reason));
    }
    if (metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
      throw unsupported(folder, "encryption");
    }
    return metadata;
  }

  private static InvalidJobException unsupported(TableFolder folder, String feature) {
    return new InvalidJobException(
        "%s is an Iceberg table with a feature that Joist cannot read (%s). Export its rows with its own tools, and join those."
            .formatted(folder.name(), feature));
  }

  private Snapshot plan(SnapshotChoice choice, List<String> earlierNotes) throws IOException {
    Long id = idOf(choice);
    if (id == null) {
      return new Snapshot(FORMAT, null, types.fields(table.schema()), List.of(), earlierNotes);
    }
    // A change of the schema makes no snapshot, so the current one may have newer columns than it
    // names.
    Schema schema =
        choice instanceof SnapshotChoice.Current
            ? table.schema()
            : SnapshotUtil.schemaFor(table, id.longValue());
    List<TableField> fields = types.fields(schema);
    List<Schema> newestFirst =
        table.schemas().values().stream()
            .sorted(Comparator.comparingInt(Schema::schemaId).reversed())
            .toList();
    PositionDeletes byPosition = new PositionDeletes(storage);
    EqualityDeletes byValue = new EqualityDeletes(storage, types, newestFirst);
    List<DataFile> files = new ArrayList<>();
    for (FileScanTask task : tasks(id, choice)) {
      Map<Boolean, List<DeleteFile>> deletes =
          task.deletes().stream()
              .collect(
                  Collectors.partitioningBy(
                      file -> file.content() == FileContent.EQUALITY_DELETES));
      files.add(
          new DataFile(
              storage.locate(task.file().location()),
              IcebergSchema.partition(task, fields),
              bounds(task, schema, fields),
              OptionalLong.of(task.file().recordCount()),
              deletedRows(task),
              positions -> {
                for (DeleteFile file : requireNonNull(deletes.get(false))) {
                  byPosition.forEach(file, task.file().location(), positions);
                }
                byValue.forEach(requireNonNull(deletes.get(true)), task, positions);
              }));
    }
    return new Snapshot(
        FORMAT,
        id,
        fields,
        files,
        Stream.concat(Stream.of("read at snapshot " + id + "."), earlierNotes.stream()).toList());
  }

  private @Nullable Long idOf(SnapshotChoice choice) {
    if (choice instanceof SnapshotChoice.Current) {
      return table.currentSnapshot() == null ? null : table.currentSnapshot().snapshotId();
    }
    Long id =
        choice instanceof SnapshotChoice.AsOf asOf
            ? SnapshotUtil.nullableSnapshotIdAsOfTime(table, asOf.moment().toEpochMilli())
            : Long.valueOf(((SnapshotChoice.Numbered) choice).number());
    if (id != null && table.snapshot(id) != null) {
      return id;
    }
    List<String> known = new ArrayList<>();
    table
        .snapshots()
        .forEach(
            each ->
                known.add(
                    0, each.snapshotId() + " of " + Instant.ofEpochMilli(each.timestampMillis())));
    throw new InvalidJobException(
        "%s has no snapshot %s. %s"
            .formatted(
                folder.name(),
                choice instanceof SnapshotChoice.AsOf asOf ? "as old as " + asOf.moment() : id,
                known.isEmpty()
                    ? "Nothing was ever written to it."
                    : "It has " + Phrases.list(known, 5) + "."));
  }

  /** Returns them in the order in which their files were added. */
  private List<FileScanTask> tasks(long id, SnapshotChoice choice) throws IOException {
    TableScan scan =
        choice instanceof SnapshotChoice.Current
            ? table.newScan()
            : table.newScan().useSnapshot(id);
    List<FileScanTask> tasks = new ArrayList<>();
    try (CloseableIterable<FileScanTask> planned =
        (folder.options().hasFilters() ? scan.includeColumnStats() : scan).planFiles()) {
      planned.forEach(tasks::add);
    }
    for (FileScanTask task : tasks) {
      checkReadable(task.file());
      task.deletes().forEach(this::checkReadable);
    }
    checkWhole(table.snapshot(id), tasks.size());
    tasks.sort(
        Comparator.comparingLong(
                (FileScanTask task) -> requireNonNullElse(task.file().dataSequenceNumber(), 0L))
            .thenComparing(task -> task.file().location()));
    return tasks;
  }

  private void checkReadable(ContentFile<?> file) {
    if (file.keyMetadata() != null) {
      throw unsupported(folder, "encryption");
    }
    if (file.format() != FileFormat.PARQUET && file.format() != FileFormat.PUFFIN) {
      throw unsupported(folder, "files in " + file.format());
    }
  }

  /**
   * A manifest list that is cut between two blocks looks whole, and only the summary shows that it
   * is not.
   */
  private void checkWhole(org.apache.iceberg.Snapshot snapshot, int dataFiles) {
    String stated =
        requireNonNullElse(snapshot.summary(), Map.<String, String>of())
            .get(SnapshotSummary.TOTAL_DATA_FILES_PROP);
    if (stated != null && Long.parseLong(stated) > dataFiles) {
      throw new BadDataException(
          "Snapshot %d of %s should have %s, but its manifests list %s. One of them is cut off or damaged. Fetch the table again."
              .formatted(
                  snapshot.snapshotId(),
                  folder.name(),
                  Phrases.count(Long.parseLong(stated), "data file"),
                  Phrases.number(dataFiles)));
    }
  }

  private Map<String, RowGroup.Bounds> bounds(
      FileScanTask task, Schema schema, List<TableField> fields) {
    Map<String, RowGroup.Bounds> bounds = new HashMap<>();
    for (int place = 0; place < fields.size(); place++) {
      TableField field = fields.get(place);
      if (folder.isFilteredBy(field.name())) {
        IcebergSchema.bounds(task.file(), schema.columns().get(place), field.type())
            .ifPresent(known -> bounds.put(field.name(), known));
      }
    }
    return bounds;
  }

  /** Only a deletion vector states how many rows of one file it deletes. */
  private static OptionalLong deletedRows(FileScanTask task) {
    return task.deletes().stream().allMatch(file -> file.format() == FileFormat.PUFFIN)
        ? OptionalLong.of(task.deletes().stream().mapToLong(DeleteFile::recordCount).sum())
        : OptionalLong.empty();
  }
}
