package dev.joist.source.lake;

import static org.apache.iceberg.types.Types.NestedField.optional;

import dev.joist.format.DuckDb;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;

/** An Iceberg table whose metadata Iceberg's own library writes. DuckDB writes the Parquet. */
public final class IcebergTable {
  final Table table;

  private final Path folder;
  private final DuckDb duck;
  private int files;

  /** One with the columns k, v and p, which have the ids 1 to 3. */
  IcebergTable(Path folder, DuckDb duck, int formatVersion) {
    this.folder = folder;
    this.duck = duck;
    Configuration settings = new Configuration();
    settings.set("fs.file.impl", RawLocalFileSystem.class.getName());
    settings.setBoolean("fs.file.impl.disable.cache", true);
    table =
        new HadoopTables(settings)
            .create(
                new Schema(
                    optional(1, "k", Types.IntegerType.get()),
                    optional(2, "v", Types.StringType.get()),
                    optional(3, "p", Types.DateType.get())),
                PartitionSpec.unpartitioned(),
                Map.of("format-version", "" + formatVersion),
                "file:" + folder);
  }

  /** Writes one that has the keys 1 and 3, after the 2 was deleted by its value. */
  public static void writeExample(Path folder, DuckDb duck) throws IOException, SQLException {
    IcebergTable example = new IcebergTable(folder, duck, 2);
    example.append("SELECT unnest([1, 2, 3]) AS k", "k: 1", "");
    example.deleteEqual("SELECT 2 AS k", "k: 1", "", 1);
  }

  private Path newFile(String ending) throws IOException {
    return Files.createDirectories(folder.resolve("data")).resolve(files++ + ending);
  }

  private Path write(String query, String ids) throws IOException, SQLException {
    Path file = newFile(".parquet");
    duck.run(
        "COPY (%s) TO '%s' (FORMAT parquet%s)"
            .formatted(query, file, ids.isEmpty() ? "" : ", FIELD_IDS {" + ids + "}"));
    return file;
  }

  private long count(String query) throws SQLException {
    return duck.values(query).size();
  }

  /**
   * Appends a query's rows, with field ids such as {@code k: 1}, to a partition such as {@code
   * p=2026-03-01}.
   */
  DataFile append(String query, String ids, String partition) throws IOException, SQLException {
    return append(query, ids, partition, Map.of());
  }

  /** Likewise, and states the one value that some columns have, by their ids. */
  DataFile append(String query, String ids, String partition, Map<Integer, ByteBuffer> bounds)
      throws IOException, SQLException {
    Path file = write(query, ids);
    DataFile added =
        DataFiles.builder(table.spec())
            .withPath("file://" + file)
            .withPartitionPath(partition)
            .withFileSizeInBytes(Files.size(file))
            .withMetrics(new Metrics(count(query), null, null, null, null, bounds, bounds))
            .build();
    table.newFastAppend().appendFile(added).commit();
    return added;
  }

  private void commit(FileMetadata.Builder deletes, Path file, long rows) throws IOException {
    table
        .newRowDelta()
        .addDeletes(
            deletes
                .withPath("file://" + file)
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(rows)
                .build())
        .commit();
  }

  void deleteEqual(String query, String ids, String partition, int... fields)
      throws IOException, SQLException {
    commit(
        FileMetadata.deleteFileBuilder(table.spec())
            .ofEqualityDeletes(fields)
            .withPartitionPath(partition),
        write(query, ids),
        count(query));
  }

  void deletePosition(DataFile from, long position) throws IOException, SQLException {
    String query =
        "SELECT '%s' AS file_path, %d::BIGINT AS pos".formatted(from.location(), position);
    commit(
        FileMetadata.deleteFileBuilder(table.spec()).ofPositionDeletes(),
        write(query, "file_path: 2147483546, pos: 2147483545"),
        1);
  }

  void deleteByVector(DataFile from, long position) throws IOException {
    DVFileWriter writer =
        new BaseDVFileWriter(
            OutputFileFactory.builderFor(table, 1, 1).format(FileFormat.PUFFIN).build(),
            path -> null);
    try (writer) {
      writer.delete(from.location(), position, table.spec(), from.partition());
    }
    table.newRowDelta().addDeletes(writer.result().deleteFiles().get(0)).commit();
  }

  String snapshot() {
    return "--left-snapshot=" + table.currentSnapshot().snapshotId();
  }
}
