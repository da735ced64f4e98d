package dev.joist.source.lake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joist.format.DuckDb;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/**
 * Writes a Delta table action by action, as its protocol describes it. DuckDB writes the Parquet.
 */
public final class DeltaTable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int BITMAP_MAGIC = 1681511377;

  private final Path folder;
  private final DuckDb duck;
  private final List<JsonNode> actions = new ArrayList<>();
  private final Map<String, ObjectNode> files = new HashMap<>();
  private int version;

  public DeltaTable(Path folder, DuckDb duck) throws IOException {
    this.folder = folder;
    this.duck = duck;
    Files.createDirectories(folder.resolve("_delta_log"));
    features("deletionVectors", "columnMapping", "typeWidening", "timestampNtz");
  }

  /** Writes one whose version 0 has the keys 1 to 3, and whose version 1 lacks the 2. */
  public static void writeExample(Path folder, DuckDb duck) throws IOException, SQLException {
    new DeltaTable(folder, duck)
        .schema("none", List.of(), column("k", "'integer'"))
        .add("a.parquet", "SELECT unnest([1, 2, 3]) AS k", "{}")
        .commit()
        .delete("a.parquet", 1)
        .commit();
  }

  /** Parses JSON in which single quotes stand for double ones. */
  private static ObjectNode json(String text, Object... values) throws IOException {
    return (ObjectNode) JSON.readTree(text.formatted(values).replace('\'', '"'));
  }

  static String column(String name, String type) {
    return "{'name':'%s','type':%s,'nullable':true,'metadata':{}}".formatted(name, type);
  }

  static String column(String name, String type, int id, String stored) {
    return column(name, type)
        .replaceFirst(
            "\\{}}$",
            "{'delta.columnMapping.id':%d,'delta.columnMapping.physicalName':'%s'}}"
                .formatted(id, stored));
  }

  static String struct(String... columns) {
    return "{'type':'struct','fields':[" + String.join(",", columns) + "]}";
  }

  DeltaTable features(String... names) throws IOException {
    actions.removeIf(action -> action.has("protocol"));
    actions.add(
        json(
            "{'protocol':{'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':['%1$s'],'writerFeatures':['%1$s']}}",
            String.join("','", names)));
    return this;
  }

  DeltaTable schema(String mapping, List<String> partitions, String... columns) throws IOException {
    ObjectNode action =
        json(
            "{'metaData':{'id':'t','format':{'provider':'parquet','options':{}},'configuration':{'delta.columnMapping.mode':'%s'}}}",
            mapping);
    action
        .withObject("/metaData")
        .put("schemaString", json(struct(columns)).toString())
        .putPOJO("partitionColumns", partitions);
    actions.add(action);
    return this;
  }

  /** Adds a file of a query's rows. The query may end in {@code ; OPTIONS} for DuckDB's writer. */
  DeltaTable add(String name, String query, String partition) throws IOException, SQLException {
    String[] parts = (query + "; FORMAT parquet").split(";", 2);
    Files.createDirectories(folder.resolve(name).getParent());
    duck.run(
        "COPY (%s) TO '%s' (%s)"
            .formatted(parts[0], folder.resolve(name), parts[1].replace(';', ',')));
    files.put(
        name,
        json(
            "{'path':'%s','partitionValues':%s,'size':%d,'modificationTime':%d,'dataChange':true}",
            name.replace("%", "%25"), partition, Files.size(folder.resolve(name)), version));
    actions.add(JSON.createObjectNode().set("add", files.get(name)));
    return this;
  }

  /** States the statistics of a file that is not yet committed. */
  DeltaTable statistics(String name, String statistics) throws IOException {
    files.get(name).put("stats", json(statistics).toString());
    return this;
  }

  DeltaTable remove(String name) {
    actions.add(JSON.createObjectNode().set("remove", files.get(name)));
    return this;
  }

  /** Gives a file a deletion vector of these positions, in a file of its own. */
  DeltaTable delete(String name, int... positions) throws IOException {
    RoaringBitmap bitmap = RoaringBitmap.bitmapOf(positions);
    ByteBuffer data =
        ByteBuffer.allocate(16 + bitmap.serializedSizeInBytes())
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(BITMAP_MAGIC)
            .putLong(1)
            .putInt(0);
    bitmap.serialize(data);
    CRC32 checksum = new CRC32();
    checksum.update(data.array());
    UUID id = new UUID(version, actions.size());
    Files.write(
        folder.resolve("deletion_vector_" + id + ".bin"),
        ByteBuffer.allocate(9 + data.capacity())
            .put((byte) 1)
            .putInt(data.capacity())
            .put(data.array())
            .putInt((int) checksum.getValue())
            .array());
    remove(name);
    files.put(name, files.get(name).deepCopy());
    files
        .get(name)
        .putObject("deletionVector")
        .put("storageType", "u")
        .put("pathOrInlineDv", Base85Codec.encodeUUID(id))
        .put("offset", 1)
        .put("sizeInBytes", data.capacity())
        .put("cardinality", bitmap.getCardinality());
    actions.add(JSON.createObjectNode().set("add", files.get(name)));
    return this;
  }

  Path log(int number) {
    return folder.resolve("_delta_log/%020d.json".formatted(number));
  }

  DeltaTable commit() throws IOException {
    Files.write(log(version++), actions.stream().map(JsonNode::toString).toList());
    actions.clear();
    return this;
  }

  /** Writes a checkpoint of the first commit. */
  DeltaTable checkpoint() throws SQLException {
    String map = "MAP(VARCHAR, VARCHAR)";
    duck.run(
        ("COPY (FROM read_json('%s', columns = {protocol: 'STRUCT(minReaderVersion INT, minWriterVersion INT, readerFeatures VARCHAR[], writerFeatures VARCHAR[])',"
                + " metaData: 'STRUCT(id VARCHAR, format STRUCT(provider VARCHAR, options %2$s), schemaString VARCHAR, partitionColumns VARCHAR[], configuration %2$s)',"
                + " \"add\": 'STRUCT(path VARCHAR, partitionValues %2$s, size BIGINT, modificationTime BIGINT, dataChange BOOLEAN)'})) TO '%3$s'")
            .formatted(log(0), map, log(0).toString().replace(".json", ".checkpoint.parquet")));
    return this;
  }
}
