package dev.joist.source.iceberg;

import dev.joist.job.BadDataException;
import dev.joist.job.RunFailedException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.source.lake.MappedFile;
import dev.joist.source.lake.TableField;
import dev.joist.table.ColumnBatch;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Finds the positions of the rows that are deleted by their values. Each file of deletes is read
 * once, into one index for its columns, and so are those columns of each data file. Thread-safe.
 */
final class EqualityDeletes {
  /** The heap that an entry takes beside its key. */
  private static final int BYTES_PER_ENTRY = 160;

  private final MetadataStorage storage;
  private final IcebergSchema types;
  private final List<Schema> schemas;
  private final Map<Set<Integer>, Index> indexes = new HashMap<>();
  private final Set<String> loaded = new HashSet<>();
  private long heapBytes;

  /**
   * The files that delete one key. Each applies only to data files that are older, and in its
   * partition.
   */
  private record Deleters(String file, @Nullable Deleters earlier) {}

  private record Index(List<TableField> fields, Map<ByteBuffer, Deleters> keys) {}

  /**
   * Deletes by columns that any of some schemas has. The first that has them all gives their types.
   */
  EqualityDeletes(MetadataStorage storage, IcebergSchema types, List<Schema> schemas) {
    this.storage = storage;
    this.types = types;
    this.schemas = schemas;
  }

  /** Passes on the positions that some files delete in a task's data file. */
  void forEach(List<DeleteFile> deletes, FileScanTask task, LongConsumer positions)
      throws IOException {
    Set<String> applying = deletes.stream().map(DeleteFile::location).collect(Collectors.toSet());
    for (Index index : load(deletes)) {
      Bytes key = new Bytes();
      MappedFile.open(
              storage.table(),
              storage.locate(task.file().location()),
              index.fields(),
              IcebergSchema.partition(task, index.fields()))
          .forEachRow(
              (batch, row) -> {
                encode(batch, row, key);
                Deleters found = index.keys().get(ByteBuffer.wrap(key.array(), 0, key.size()));
                while (found != null && !applying.contains(found.file())) {
                  found = found.earlier();
                }
                if (found != null) {
                  positions.accept(batch.places().line(row) - 1);
                }
              });
    }
  }

  /** A null equals a null here. */
  private static void encode(ColumnBatch batch, int row, Bytes key) {
    key.clear();
    for (ColumnVector column : batch.columns().values()) {
      if (column.isNull(row)) {
        key.addNull();
      } else {
        key.addWithLength(column.bytes(), column.start(row), column.end(row));
      }
    }
  }

  private synchronized Collection<Index> load(List<DeleteFile> deletes) throws IOException {
    Map<Set<Integer>, Index> needed = new HashMap<>();
    for (DeleteFile file : deletes) {
      Set<Integer> ids = Set.copyOf(file.equalityFieldIds());
      Index index =
          indexes.computeIfAbsent(
              ids, absent -> new Index(fields(ids, file), new ConcurrentHashMap<>()));
      needed.put(ids, index);
      if (!loaded.contains(file.location())) {
        add(file.location(), index);
        loaded.add(file.location());
      }
    }
    return needed.values();
  }

  private List<TableField> fields(Set<Integer> ids, DeleteFile file) {
    return schemas.stream()
        .filter(
            schema -> !ids.isEmpty() && ids.stream().allMatch(id -> schema.findField(id) != null))
        .map(schema -> types.fields(TypeUtil.select(schema, ids)))
        .findFirst()
        .orElseThrow(
            () ->
                new BadDataException(
                    storage.table().nameOf(storage.locate(file.location()))
                        + " deletes rows by columns that no schema of its table has. Compact the table with its own tools."));
  }

  private void add(String file, Index index) throws IOException {
    Bytes key = new Bytes();
    long maxBytes = Runtime.getRuntime().maxMemory() / 2;
    MappedFile.open(storage.table(), storage.locate(file), index.fields(), Map.of())
        .forEachRow(
            (batch, row) -> {
              encode(batch, row, key);
              heapBytes += BYTES_PER_ENTRY + key.size();
              if (heapBytes > maxBytes) {
                throw new RunFailedException(
                    "The equality deletes of %s need more than half of the heap, which is %s. Compact the table, or give a larger -Xmx in JAVA_OPTS."
                        .formatted(storage.table().name(), Phrases.size(2 * maxBytes)),
                    null);
              }
              index
                  .keys()
                  .compute(
                      ByteBuffer.wrap(key.toArray()),
                      (same, earlier) -> new Deleters(file, earlier));
            });
  }
}
