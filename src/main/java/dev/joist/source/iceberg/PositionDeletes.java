package dev.joist.source.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import dev.joist.source.lake.MappedFile;
import dev.joist.source.lake.TableField;
import dev.joist.storage.Location;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.types.Types;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Reads deletion vectors and files of deleted positions, each once. Thread-safe. */
final class PositionDeletes {
  private static final List<TableField> FIELDS =
      List.of(
          field(MetadataColumns.DELETE_FILE_PATH, ColumnType.Simple.TEXT),
          field(MetadataColumns.DELETE_FILE_POS, new ColumnType.Int(Long.SIZE, true)));

  private final MetadataStorage storage;

  /**
   * By a file of positions, those that it has for each data file. Paths are compared as they are
   * stored.
   */
  private final Map<String, Map<String, Roaring64NavigableMap>> files = new HashMap<>();

  PositionDeletes(MetadataStorage storage) {
    this.storage = storage;
  }

  private static TableField field(Types.NestedField column, ColumnType type) {
    return TableField.of(column.name(), column.fieldId(), List.of(column.name()), type);
  }

  /** Passes on the positions that a file deletes in a data file. */
  void forEach(DeleteFile deletes, String dataFile, LongConsumer positions) throws IOException {
    if (deletes.format() == FileFormat.PUFFIN) {
      vector(deletes).forEach(positions);
      return;
    }
    Roaring64NavigableMap own = positionsIn(deletes).get(dataFile);
    if (own != null) {
      own.forEach(positions::accept);
    }
  }

  private PositionDeleteIndex vector(DeleteFile deletes) throws IOException {
    Location file = storage.locate(deletes.location());
    byte[] bytes =
        storage
            .table()
            .read(file, deletes.contentOffset(), Math.toIntExact(deletes.contentSizeInBytes()));
    try {
      return PositionDeleteIndex.deserialize(bytes, deletes);
    } catch (RuntimeException failedItsChecksum) {
      throw storage.table().damaged(file);
    }
  }

  private synchronized Map<String, Roaring64NavigableMap> positionsIn(DeleteFile deletes)
      throws IOException {
    Map<String, Roaring64NavigableMap> known = files.get(deletes.location());
    if (known != null) {
      return known;
    }
    Location file = storage.locate(deletes.location());
    Map<String, Roaring64NavigableMap> byPath = new HashMap<>();
    MappedFile.open(storage.table(), file, FIELDS, Map.of())
        .forEachRow(
            (batch, row) -> {
              ColumnVector paths = requireNonNull(batch.columns().get(0));
              ColumnVector positions = requireNonNull(batch.columns().get(1));
              if (paths.isNull(row) || positions.isNull(row)) {
                throw storage.table().damaged(file);
              }
              byPath
                  .computeIfAbsent(
                      new String(
                          paths.bytes(),
                          paths.start(row),
                          paths.end(row) - paths.start(row),
                          UTF_8),
                      path -> new Roaring64NavigableMap())
                  .addLong(Swar.word(positions.bytes(), positions.start(row)));
            });
    files.put(deletes.location(), byPath);
    return byPath;
  }
}
