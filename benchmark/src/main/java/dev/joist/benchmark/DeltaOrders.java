package dev.joist.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/**
 * Parquet-csv, with its orders as the one file of a Delta table that has deleted a hundredth of
 * them.
 */
final class DeltaOrders implements Scenario {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int BITMAP_MAGIC = 1681511377;
  private static final String FILE = "orders.parquet";

  @Override
  public Path left(Dataset data) {
    return data.of(Work.PARQUET_CSV).left();
  }

  @Override
  public Path right(Dataset data) {
    return data.of(Work.PARQUET_CSV).right();
  }

  private static Path table(Dataset data) {
    return data.folder().resolve(data.name() + "-left");
  }

  @Override
  public void generate(Dataset data) throws IOException, InterruptedException {
    data.of(Work.PARQUET_CSV).generate();
    Path log = Files.createDirectories(table(data).resolve("_delta_log"));
    DataFiles.make(table(data).resolve(FILE), link -> Files.createLink(link, left(data)));
    DataFiles.make(
        log.resolve("%020d.json".formatted(0)), file -> Files.write(file, actions(data)));
  }

  private List<String> actions(Dataset data) throws IOException, InterruptedException {
    ObjectNode metadata =
        JSON.createObjectNode().put("id", data.name()).put("schemaString", schema(data));
    metadata.putObject("format").put("provider", "parquet").putObject("options");
    metadata.putArray("partitionColumns");
    metadata.putObject("configuration");
    ObjectNode added =
        JSON.createObjectNode()
            .put("path", FILE)
            .put("size", Files.size(left(data)))
            .put("modificationTime", 0)
            .put("dataChange", true);
    added.putObject("partitionValues");
    added.set("deletionVector", writeVector(data));
    return List.of(
        """
        {"protocol": {"minReaderVersion": 3, "minWriterVersion": 7, "readerFeatures": ["deletionVectors"], "writerFeatures": ["deletionVectors"]}}\
        """,
        JSON.createObjectNode().set("metaData", metadata).toString(),
        JSON.createObjectNode().set("add", added).toString());
  }

  private String schema(Dataset data) throws IOException, InterruptedException {
    String listing =
        "COPY (SELECT string_agg(column_name || ' ' || lower(column_type), ';') FROM (DESCRIBE FROM %s)) TO '/dev/stdout' (HEADER false, QUOTE '')"
            .formatted(FileFormat.PARQUET.read(left(data)));
    ObjectNode schema = JSON.createObjectNode().put("type", "struct");
    ArrayNode fields = schema.putArray("fields");
    for (String column :
        Processes.firstLine(Commands.sql(listing).toArray(String[]::new)).split(";")) {
      String[] words = column.split(" ");
      fields
          .addObject()
          .put("name", words[0])
          .put("type", words[1].replace("varchar", "string").replace("bigint", "long"))
          .put("nullable", true)
          .putObject("metadata");
    }
    return schema.toString();
  }

  private static ObjectNode writeVector(Dataset data) throws IOException {
    RoaringBitmap deleted = new RoaringBitmap();
    IntStream.range(0, data.work().leftRows(data.scale().doubleValue()))
        .filter(row -> row * 7919L % 10007 < 100)
        .forEach(deleted::add);
    ByteBuffer bitmap =
        ByteBuffer.allocate(16 + deleted.serializedSizeInBytes())
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(BITMAP_MAGIC)
            .putLong(1)
            .putInt(0);
    deleted.serialize(bitmap);
    CRC32 checksum = new CRC32();
    checksum.update(bitmap.array());
    Path file = table(data).resolve("deleted.bin");
    Files.write(
        file,
        ByteBuffer.allocate(9 + bitmap.capacity())
            .put((byte) 1)
            .putInt(bitmap.capacity())
            .put(bitmap.array())
            .putInt((int) checksum.getValue())
            .array());
    return JSON.createObjectNode()
        .put("storageType", "p")
        .put("pathOrInlineDv", file.toUri().toString())
        .put("offset", 1)
        .put("sizeInBytes", bitmap.capacity())
        .put("cardinality", deleted.getCardinality());
  }

  @Override
  public List<String> arguments(Dataset data) {
    return Commands.words("join", table(data), right(data), "--on", Dimension.CUSTOMERS.key());
  }

  /** DuckDB does not read the log, so it only vouches for the rows. */
  @Override
  public String query(Dataset data) {
    return "SELECT * EXCLUDE (o.file_row_number) FROM read_parquet(%s, file_row_number = true) o LEFT JOIN %s c USING (%s) WHERE o.file_row_number * 7919 %% 10007 >= 100"
        .formatted(
            FileFormat.literal(left(data)),
            FileFormat.PARQUET.read(right(data)),
            Dimension.CUSTOMERS.key());
  }
}
