package dev.joist.source.lake;

import dev.joist.format.DataFiles;
import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.storage.Location;
import dev.joist.table.BatchReader;
import dev.joist.table.Boundaries;
import dev.joist.table.ColumnBatch;
import dev.joist.table.FileColumns;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import dev.joist.table.TableFile;
import dev.joist.table.audit.BadRows;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.InputStats;
import dev.joist.table.file.MalformedFileException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * A Parquet file of a table, whose footer has been read. It holds rows, deletions or part of the
 * log.
 */
public final class MappedFile {
  private final TableFile stored;
  private final FileMapping mapping;

  private MappedFile(TableFile stored, FileMapping mapping) {
    this.stored = stored;
    this.mapping = mapping;
  }

  /**
   * Opens a file that the driver reads itself.
   *
   * @param partition the values that the log states for all its rows, by the names of their fields
   */
  public static MappedFile open(
      TableFolder table, Location file, List<TableField> fields, Map<String, Constant> partition)
      throws IOException {
    return open(table, file, LakeColumn.of(fields, List.of()), partition, List.of());
  }

  /** Opens a file, and keeps the bounds of the stored columns that have some names. */
  static MappedFile open(
      TableFolder table,
      Location file,
      List<LakeColumn> columns,
      Map<String, Constant> partition,
      List<String> bounded)
      throws IOException {
    ReadOptions given = table.options();
    // The job's names are the table's, and may mean other columns in the file.
    Input filters =
        Input.of(given.input().name())
            .withWhere(given.input().where())
            .withFilter(given.input().filter());
    ReadOptions options =
        new ReadOptions(
            filters,
            List.of(),
            List.of(),
            bounded,
            given.maxRecordBytes(),
            given.rowEstimate(),
            given.exactSizeBytes(),
            given.splitBytes());
    try (FileHead head = new FileHead(table.require(file))) {
      TableFile stored = DataFiles.open(head, options);
      return new MappedFile(stored, FileMapping.of(head.name(), stored, columns, partition));
    } catch (MalformedFileException malformed) {
      throw new BadDataException(table.nameOf(file) + ": " + malformed.getMessage());
    }
  }

  TableFile stored() {
    return stored;
  }

  FileMapping mapping() {
    return mapping;
  }

  /** Starts reading all the columns of all its rows, on the driver. */
  public BatchReader read() throws IOException {
    SortedMap<Integer, Integer> all = new TreeMap<>();
    IntStream.range(0, mapping.columns().size()).forEach(column -> all.put(column, 0));
    ScanContext context =
        new ScanContext(
            0,
            0,
            FileColumns.inOrder(mapping.stored(), false),
            new Boundaries.Surveyed(List.of()),
            new InputStats(),
            BadRows.STRICT,
            bytes -> {});
    List<Split> whole = stored.splits(Long.MAX_VALUE);
    return whole.isEmpty()
        ? BatchReader.EMPTY
        : new LakeSplit(whole.get(0), mapping, new RoaringBitmap())
            .open(new Projection(all, false), context);
  }

  /** Passes on a reader's next rows, and returns whether more may follow. */
  public static boolean next(BatchReader reader, Consumer<ColumnBatch> action) throws IOException {
    try {
      return reader.read(
          batch -> {
            action.accept(batch);
            return 0;
          });
    } catch (DataFaultException fault) {
      throw new BadDataException(fault.fault().location().text());
    }
  }

  /** Passes on the number of each row in its batch, on the driver. */
  public void forEachRow(ObjIntConsumer<ColumnBatch> action) throws IOException {
    try (BatchReader reader = read()) {
      for (boolean more = true; more; ) {
        more =
            next(
                reader,
                batch ->
                    IntStream.range(0, batch.rows()).forEach(row -> action.accept(batch, row)));
      }
    }
  }
}
