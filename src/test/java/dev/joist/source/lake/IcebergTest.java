package dev.joist.source.lake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class IcebergTest extends TableExamples {
  private static final String IDS = "k: 1, v: 2";

  private IcebergTable newTable(int formatVersion) {
    return new IcebergTable(shell.path("t"), duck, formatVersion);
  }

  @Test
  void positionsAreDeletedInATableThatWasMoved() throws Exception {
    IcebergTable ice = newTable(2);
    DataFile first = ice.append("SELECT unnest([1, 2]) AS k, 'a' AS v", IDS, "");
    String before = ice.snapshot();
    long then = ice.table.currentSnapshot().timestampMillis();
    ice.append("SELECT unnest([3, 4]) AS k, 'b' AS v", IDS, "");
    ice.deletePosition(first, 0);
    Files.move(shell.path("t"), shell.path("moved"));

    assertOutput("k,v,p\n2,a,\n3,b,\n4,b,\n", rowsAt("moved"));
    assertOutput("k,v,p\n1,a,\n2,a,\n", rowsAt("moved", before));
    assertEquals(before, "--left-snapshot=" + reported("snapshot"));
    assertOutput(
        "k,v,p\n1,a,\n2,a,\n", rowsAt("moved", "--snapshot=" + Instant.ofEpochMilli(then)));
    assertOutput("k,v,p\n1,a,\n2,a,\n", rowsAt("moved/metadata/v2.metadata.json"));
    assertFails(2, "moved has no snapshot 7. It has ", rowsAt("moved", "--snapshot=7"));
  }

  @Test
  void equalityDeletesMatchNullsAndSpareLaterRowsAndOtherPartitions() throws Exception {
    IcebergTable ice = newTable(2);
    ice.table.updateSpec().addField("p").commit();
    ice.append("SELECT unnest([1, 2, 3]) AS k, unnest(['x', NULL, '']) AS v", IDS, "p=2026-03-01");
    ice.append("SELECT 4 AS k, 'x' AS v", IDS, "p=2026-03-02");
    ice.deleteEqual("SELECT unnest(['x', NULL]) AS v", "v: 2", "p=2026-03-01", 2);
    ice.deleteEqual("SELECT 'y' AS v", "v: 2", "p=2026-03-02", 2);
    ice.append("SELECT 5 AS k, 'x' AS v", IDS, "p=2026-03-01");
    ice.table.updateSchema().deleteColumn("v").commit();

    assertOutput("k,p\n3,2026-03-01\n4,2026-03-02\n5,2026-03-01\n", rows());
  }

  @Test
  void columnsGoByIdsAndOlderFilesGetDefaults() throws Exception {
    IcebergTable ice = newTable(3);
    ice.deleteByVector(ice.append("SELECT unnest([1, 2]) AS k, 'old' AS v", IDS, ""), 0);
    String before = ice.snapshot();
    ice.table
        .updateSchema()
        .renameColumn("v", "w")
        .updateColumn("k", Types.LongType.get())
        .deleteColumn("p")
        .commit();
    ice.table
        .updateSchema()
        .addColumn("v", Types.DecimalType.of(5, 2), null, Literal.of(new BigDecimal("1.50")))
        .commit();
    assertOutput("k,w,v\n2,old,1.50\n", rows());

    ice.append("SELECT 5000000000 AS k, NULL::DECIMAL(5,2) AS v", "k: 1, v: 4", "");
    assertOutput("k,w,v\n2,old,1.50\n5000000000,,\n", rows());
    assertOutput("k,v,p\n2,old,\n", rows(before));
  }

  @Test
  void aFileWithoutIdsNeedsANameMapping() throws Exception {
    IcebergTable ice = newTable(2);
    ice.append("SELECT 'a' AS v, 1 AS k", "", "");
    assertFails(3, "it has no field ids", rows());

    ice.table
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(ice.table.schema())))
        .commit();
    ice.table.updateSchema().renameColumn("v", "w").commit();
    assertOutput("k,w,p\n1,a,\n", rows());
  }

  @ParameterizedTest
  @ValueSource(strings = {"k < 5", "p > date '2026-03-01'"})
  void aFilterLeavesFilesUnopened(String filter) throws Exception {
    IcebergTable ice = newTable(2);
    ice.table.updateSpec().addField("p").commit();
    ice.append(
        "SELECT 7 AS k",
        "k: 1",
        "p=2026-03-01",
        Map.of(1, Conversions.toByteBuffer(Types.IntegerType.get(), 7)));
    ice.append("SELECT 1 AS k", "k: 1", "p=2026-03-02");
    ice.table.updateSchema().updateColumn("k", Types.LongType.get()).commit();
    Files.delete(shell.path("t/data/0.parquet"));

    assertOutput("k,v,p\n1,,2026-03-02\n", rows("--left-filter", filter));
    assertEquals(1, reported("filtered"));
  }

  @Test
  void theHintMayLagButMustExist() throws Exception {
    IcebergTable ice = newTable(1);
    assertOutput("k,v,p\n", rows());

    ice.append("SELECT 1 AS k", "k: 1", "");
    shell.write("t/metadata/version-hint.text", "1\n");
    assertOutput("k,v,p\n1,,\n", rows());

    Files.delete(shell.path("t/metadata/version-hint.text"));
    assertFails(2, "The newest is t/metadata/v2.metadata.json", rows());
  }

  @Test
  void aManifestOrItsListThatIsCutOffIsBadData() throws Exception {
    IcebergTable ice = newTable(2);
    ice.deletePosition(ice.append("SELECT unnest([1, 2]) AS k", "k: 1", ""), 0);
    org.apache.iceberg.Snapshot current = ice.table.currentSnapshot();
    List<String> paths =
        Stream.concat(
                Stream.of(current.manifestListLocation()),
                current.allManifests(ice.table.io()).stream().map(ManifestFile::path))
            .toList();

    for (String path : paths) {
      Path file = Path.of(path.replace("file:", ""));
      byte[] whole = Files.readAllBytes(file);
      String text = new String(whole, ISO_8859_1);
      int afterHeader = whole.length - text.indexOf(text.substring(whole.length - 16)) - 16;
      for (int bytes : List.of(1, 40, afterHeader, whole.length)) {
        cut(file, bytes);
        assertFails(3, "cut off or damaged", rows());
        Files.write(file, whole);
      }
    }
    assertOutput("k,v,p\n2,,\n", rows());
  }

  @Test
  void whatCannotBeReadIsRefusedByName() throws Exception {
    IcebergTable ice = newTable(3);
    ice.table
        .newFastAppend()
        .appendFile(
            DataFiles.builder(ice.table.spec())
                .withPath("a.orc")
                .withFileSizeInBytes(1)
                .withRecordCount(1)
                .build())
        .commit();
    assertFails(2, "(files in ORC)", rows());

    ice.table.updateSchema().addColumn("any", Types.VariantType.get()).commit();
    assertFails(2, "The column \"any\" of t has the type variant", rows());

    String name = "t/metadata/v3.metadata.json";
    shell.write(name, shell.read(name).replaceFirst("(\"format-version\" *: *)3", "$19"));
    assertFails(2, "unsupported version 9", rows());
  }

  @Test
  void otherJsonWithThatEndingHoldsRows() throws IOException {
    shell.write("2026-sales.metadata.json", "[{\"k\": 1}]");
    assertOutput("k\n1\n", rowsAt("2026-sales.metadata.json"));
  }
}
