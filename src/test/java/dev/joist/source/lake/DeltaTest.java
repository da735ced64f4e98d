package dev.joist.source.lake;

import static dev.joist.source.lake.DeltaTable.column;
import static dev.joist.source.lake.DeltaTable.struct;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.FileJoin;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Step;
import dev.joist.pipeline.Runners;
import dev.joist.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class DeltaTest extends TableExamples {
  private static final String K = column("k", "'integer'");

  private DeltaTable table;

  @BeforeEach
  void createTable() throws IOException {
    table = new DeltaTable(shell.path("t"), duck);
  }

  private DeltaTable withKeys(String keys) throws Exception {
    return table
        .schema("none", List.of(), K)
        .add("a.parquet", "SELECT unnest([" + keys + "]) AS k", "{}")
        .commit();
  }

  @Test
  void eachVersionHasItsOwnRowsAndTheReportNamesIt() throws Exception {
    withKeys("1, 2, 3")
        .delete("a.parquet", 1)
        .commit()
        .remove("a.parquet")
        .add("b.parquet", "SELECT 4 AS k", "{}")
        .commit();

    assertOutput("k\n4\n", rows());
    assertEquals(2, reported("snapshot"));
    assertOutput("k\n1\n3\n", rows("--left-snapshot=1"));
    assertEquals(1, reported("snapshot"));
    assertOutput("k\n1\n2\n3\n", rows("--snapshot=0"));
    assertFails(2, "t has no version 3. Its newest is 2.", rows("--snapshot=3"));
    assertFails(2, "none.csv is neither", rows("--right-snapshot=0"));
  }

  @Test
  void anInstantPicksTheVersionThatWasCurrentThen() throws Exception {
    withKeys("1, 2").delete("a.parquet", 0).commit();
    Files.setLastModifiedTime(table.log(0), FileTime.from(Instant.parse("2026-03-01T09:00:00Z")));
    Files.setLastModifiedTime(table.log(1), FileTime.from(Instant.parse("2026-03-02T09:00:00Z")));

    assertOutput("k\n1\n2\n", rows("--snapshot=2026-03-02 09:59:59+01:00"));
    assertOutput("k\n2\n", rows("--snapshot=2026-06-01T00:00:00Z"));
    assertFails(2, "no version as old as", rows("--snapshot=2026-02-01T00:00:00Z"));
    assertFails(2, "an instant with its offset", rows("--snapshot=2026-03-02"));
  }

  @Test
  void inCommitTimestampsSurviveACopy() throws Exception {
    table.features("deletionVectors", "inCommitTimestamp");
    withKeys("1, 2").delete("a.parquet", 0).commit();
    for (int version = 0; version < 2; version++) {
      String actions =
          Files.readString(table.log(version))
              .replace(",\"inCommitTimestamp\"],\"writerFeatures", "],\"writerFeatures")
              .replace(
                  "\"configuration\":{",
                  "\"configuration\":{\"delta.enableInCommitTimestamps\":\"true\",");
      Files.writeString(
          table.log(version),
          "{\"commitInfo\":{\"inCommitTimestamp\":%d,\"timestamp\":0}}\n%s"
              .formatted(1000 + 1000 * version, actions));
    }

    assertOutput("k\n1\n2\n", rows("--snapshot=1970-01-01T00:00:01.999Z"));
    assertOutput("k\n2\n", rows("--snapshot=1970-01-01T00:00:02Z"));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.5, 0.99})
  void deletedRowsAreLeftOutOfEverySplit(double share) throws Exception {
    Random random = new Random(1);
    int[] deleted = IntStream.range(0, 7000).filter(row -> random.nextDouble() < share).toArray();
    table
        .schema("none", List.of(), column("k", "'long'"), column("v", "'string'"))
        .add(
            "a.parquet",
            "SELECT i::INT AS k, nullif('v' || i % 3, 'v0') AS v FROM range(7000) r(i); ROW_GROUP_SIZE 2048",
            "{}")
        .commit()
        .delete("a.parquet", deleted)
        .commit();
    List<String> live =
        IntStream.range(0, 7000)
            .filter(row -> Arrays.binarySearch(deleted, row) < 0)
            .mapToObj(row -> row + (row % 3 == 0 ? ",\n" : ",v" + row % 3 + "\n"))
            .toList();

    assertOutput("k,v\n" + String.join("", live), rows("--split-size=1k"));
    assertEquals(0, rows("--left-filter=k >= 5000").exit());
    assertEquals(live.size(), reported("rows") + reported("filtered"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"name", "id"})
  void columnsKeepTheirValuesThroughRenamesAndWidenings(String mapping) throws Exception {
    table
        .schema(
            mapping,
            List.of(),
            column("id", "'integer'", 1, "c1"),
            column("v", "'string'", 2, "c2"),
            column("price", "'decimal(4,1)'", 3, "c3"),
            column("s", struct(column("x", "'float'", 5, "c5")), 4, "c4"))
        .add(
            "a.parquet",
            "SELECT 1 AS c1, 'dropped' AS c2, 2.5::DECIMAL(4,1) AS c3, {c5: 0.5::FLOAT} AS c4; FIELD_IDS {c1: 1, c2: 2, c3: 3, c4: {__duckdb_field_id: 4, c5: 5}}",
            "{}")
        .commit()
        .schema(
            mapping,
            List.of(),
            column(
                "s",
                struct(column("y", "'long'", 7, "c7"), column("z", "'double'", 5, "c5")),
                4,
                "c4"),
            column("k", "'long'", 1, "c1"),
            column("price", "'decimal(20,2)'", 3, "c3"),
            column("v", "'string'", 6, "c6"))
        .commit();

    assertOutput(
        "{\"s\":{\"y\":null,\"z\":0.5},\"k\":1,\"price\":2.50,\"v\":null}\n",
        rows("--output-format=jsonl"));
    assertOutput("k,s.z,s.y\n1,0.5,\n", rows("--left-keep=k,s.z,s.y"));
  }

  @Test
  void partitionsHaveTheirTypesAfterACheckpointToo() throws Exception {
    table
        .schema(
            "none",
            List.of("the day", "at", "n"),
            column("the day", "'date'"),
            K,
            column("at", "'timestamp'"),
            column("n", "'decimal(5,2)'"))
        .add(
            "the day=x%3A/a.parquet",
            "SELECT 1 AS k", "{'the day':'1500-01-02','at':'2026-03-01 09:30:00.5','n':'1.5'}")
        .add(
            "z.parquet",
            "SELECT 2 AS k",
            "{'the day':null,'at':'2026-03-01T09:30:00+01:00','n':''}")
        .commit();
    String expected =
        "the day,k,at,n\n1500-01-02,1,2026-03-01T09:30:00.500Z,1.50\n,2,2026-03-01T08:30:00Z,\n";
    assertOutput(expected, rows());

    table.checkpoint().commit();
    Files.writeString(table.log(0), "not read");
    Files.writeString(table.log(1), "{\"commitInfo\":{}}\n");
    assertOutput(expected, rows());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"k < 5", "day >= '2026-03-02'", "v = 'a'", "day is not null and k in (1, 2)"})
  void aFilterLeavesFilesUnopened(String filter) throws Exception {
    table
        .schema("none", List.of("day"), K, column("v", "'string'"), column("day", "'string'"))
        .add("a.parquet", "SELECT 1 AS k, 'a' AS v", "{'day':'2026-03-02'}")
        .add("b.parquet", "SELECT 7 AS k, 'm' AS v", "{'day':'2026-03-01'}")
        .statistics(
            "b.parquet", "{'numRecords':1,'minValues':{'k':7,'v':'m'},'maxValues':{'k':7,'v':'m'}}")
        .commit();
    Files.delete(shell.path("t/b.parquet"));

    assertOutput("k,v,day\n1,a,2026-03-02\n", rows("--left-filter", filter));
    assertEquals(1, reported("filtered"));
    assertFails(3, "t/b.parquet is missing", rows());
  }

  @Test
  void boundsThatWereCutShortRuleOutNoRow() throws Exception {
    table
        .schema("none", List.of(), K, column("v", "'string'"), column("at", "'timestamp'"))
        .add(
            "a.parquet",
            "SELECT 1 AS k, 'ab😀' AS v, TIMESTAMPTZ '2026-03-01 09:00:00.0009' AS at",
            "{}")
        .statistics(
            "a.parquet",
            "{'minValues':{'v':'ab','at':'2026-03-01T09:00:00.000Z'},'maxValues':{'v':'ab\\uFFFD','at':'2026-03-01T09:00:00.000Z'}}")
        .commit();

    assertOutput(
        "k\n1\n",
        rows("--left-filter=v = 'ab😀' and at > '2026-03-01T09:00:00.0005Z'", "--select=k"));
  }

  @Test
  void aCommitDuringTheRunChangesNothing() throws Exception {
    withKeys("1, 2").remove("a.parquet").add("b.parquet", "SELECT 3 AS k", "{}");
    Job job =
        Job.from(Input.of("left", shell.path("t").toString()))
            .join(Step.with(Input.of("right", shell.path("r.csv").toString())).on("k"))
            .withOutput(Output.to(shell.path("out.csv").toString()));
    Report report =
        FileJoin.of(job)
            .withProgress(
                progress -> {
                  if (!Files.exists(table.log(1))) {
                    Uncheck.get(table::commit);
                  }
                })
            .run(Runners.localOptions());

    assertTrue(Files.exists(table.log(1)));
    assertEquals("k,name\n1,one\n2,two\n", shell.read("out.csv"));
    assertEquals(0, report.inputs().get("left").snapshot());
  }

  @ParameterizedTest
  @ValueSource(strings = {"tomorrowsFeature", "catalogManaged"})
  void anUnknownFeatureIsRefusedByName(String feature) throws Exception {
    table.features(feature);
    withKeys("1");
    assertFails(2, feature, rows());
  }

  @Test
  void aTypeThatCannotBeHeldIsRefused() throws Exception {
    withKeys("1")
        .features("variantType")
        .schema("none", List.of(), K, column("v", "'variant'"))
        .commit();
    assertFails(2, "The column \"v\" of t has the type variant", rows());

    table.schema("none", List.of(), column("k", "'date'")).commit();
    assertFails(
        3,
        "t/a.parquet: its column \"k\" is an integer of 32 bits, but the table declares a date",
        rows());
  }

  @Test
  void aColumnThatIsStoredWiderMustFitValueByValue() throws Exception {
    table
        .schema("none", List.of(), K, column("v", "'decimal(3,1)'"))
        .add("a.parquet", "SELECT 1::BIGINT AS k, 2.5::DECIMAL(23,2) AS v", "{}")
        .commit();
    assertOutput("k,v\n1,2.5\n", rows());

    table.add("b.parquet", "SELECT 2 AS k, 2.55 AS v", "{}").commit();
    assertFails(3, "2.55 in column \"v\" is not decimal(3,1)", rows());
  }

  @Test
  void aDamagedTableIsBadData() throws Exception {
    withKeys("1, 2")
        .delete("a.parquet", 0)
        .commit()
        .add("b.parquet", "SELECT 3 AS k", "{}")
        .statistics("b.parquet", "{'numRecords':2}")
        .commit();
    assertFails(3, "t/b.parquet has 1 row, but its table's log says 2", rows());

    cut(shell.path("t/deletion_vector_" + new UUID(1, 0) + ".bin"), 1);
    assertFails(3, ".bin is cut off or damaged", rows("--snapshot=1"));

    cut(table.log(2), 10);
    assertFails(3, "02.json is cut off or damaged", rows());

    Files.delete(table.log(1));
    assertFails(3, "The Delta log of t lacks what this version needs", rows());
  }

  @Test
  void aBadValueIsNamedByItsRowInTheFile() throws Exception {
    withKeys("0, 1, 0").delete("a.parquet", 0).commit();
    assertFails(3, "t/a.parquet, row group 1, row 3", rows("--left-add=x = 1 / k"));
  }

  @Test
  void nothingIsWrittenIntoTheTable() throws Exception {
    withKeys("1");
    String log = Files.readString(table.log(0));

    assertFails(
        2, "lies in or holds the table of input left", rows("-o", "~/t/a.parquet", "--overwrite"));
    assertEquals(
        2,
        shell.run("join ~/t ~/r.csv --on k --overwrite --report", table.log(0).toString()).exit());
    assertEquals(log, Files.readString(table.log(0)));
    assertOutput("k,from\n1,t/a.parquet\n", rows("--left-file-column=from"));
  }
}
