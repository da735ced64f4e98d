package dev.joist.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.airlift.compress.Compressor;
import io.airlift.compress.hadoop.HadoopStreams;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoCompressor;
import io.airlift.compress.lzo.LzoHadoopStreams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The Parquet of Spark, Hive, Impala, Avro and Thrift, where it departs from today's format. */
class OldWritersTest extends FormatExamples {
  private static final String SPARK = "org.apache.spark.";

  private static NanoTime int96(String instant) {
    Instant time = Instant.parse(instant);
    return new NanoTime(
        (int) Math.floorDiv(time.getEpochSecond(), 86_400) + 2_440_588,
        Math.floorMod(time.getEpochSecond(), 86_400) * 1_000_000_000L + time.getNano());
  }

  private static LibraryFile timestamps(String... instants) {
    LibraryFile file = new LibraryFile("optional int96 k;");
    Stream.of(instants).forEach(instant -> file.row(row -> row.add("k", int96(instant))));
    return file;
  }

  @Test
  void int96HasNoZoneAndKeepsItsNanosecondsThroughParquet() throws IOException {
    String text = "k\n2024-01-31T08:30:00.000000001\n9999-12-31T00:00:00\n";
    shell.write(
        "l.parquet", timestamps("2024-01-31T08:30:00.000000001Z", "9999-12-31T00:00:00Z").bytes());

    assertOutput("", join("l.parquet", "--how anti -o ~/out.parquet"));
    assertOutput(text, join("l.parquet", "--how anti"));
    assertOutput(text, join("out.parquet", "--how anti"));
  }

  @ParameterizedTest
  @CsvSource({"version, 3.5.5", "sql.parquet.row.metadata, {}"})
  void sparksInt96IsAnInstant(String key, String value) throws Exception {
    String time = "2024-01-31T08:30:00.000001Z";
    shell.write("l.parquet", timestamps(time, time, time).metadata(SPARK + key, value).bytes());
    parquet("r.parquet", "SELECT TIMESTAMPTZ '2024-01-31 09:30:00.000001+01' AS k");

    assertOutput("", join("l.parquet", "r.parquet", "--on k --how semi -o ~/out.parquet"));
    assertEquals(
        List.of("2024-01-31 08:30:00.000001+00|3"),
        duck.rows("SELECT k, count(*) FROM '~/out.parquet' GROUP BY k"));
  }

  @Test
  void nanosecondsUnderSparksNameAreNotCutOff() throws IOException {
    shell.write(
        "l.parquet",
        timestamps("2024-01-31T08:30:00.000000001Z").metadata(SPARK + "version", "3.5.5").bytes());

    assertFails(3, "an INT96 timestamp has nanoseconds", join("l.parquet", ""));
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.spark.version, 2.4.8, , 0001-01-01 1500-03-01 1500-03-01",
    "org.apache.spark.version, 3.5.5, legacyDateTime, 0001-01-01 1500-03-01 1500-03-01",
    "writer.date.proleptic, false, , 0001-01-01 1500-03-01 1500-03-01",
    "org.apache.spark.version, 3.5.5, legacyINT96, 0000-12-30 1500-03-10 1500-03-11",
    "writer.date.proleptic, true, , 0000-12-30 1500-03-10 1500-03-11"
  })
  void datesAreJulianWhereTheFooterSaysSo(String key, String value, String mark, String dates)
      throws IOException {
    LibraryFile file = new LibraryFile("optional int32 k (DATE);").metadata(key, value);
    if (mark != null) {
      file.metadata(SPARK + mark, "");
    }
    for (String stored : List.of("0000-12-30", "1500-03-10", "1500-03-11", "1582-10-15")) {
      file.row(row -> row.add("k", (int) LocalDate.parse(stored).toEpochDay()));
    }
    shell.write("l.parquet", file.bytes());

    assertOutput(
        "k\n" + dates.replace(' ', '\n') + "\n1582-10-15\n", join("l.parquet", "--how anti"));
  }

  /** Midnight in Berlin, whose clocks were 53 minutes and 28 seconds ahead until 1893. */
  @ParameterizedTest
  @CsvSource({
    "legacyINT96, 0000-12-31T23:06:32Z, 1849-12-31T23:00:00Z",
    "legacyDateTime, 0000-12-29T23:00:00Z, 1849-12-31T23:06:32Z"
  })
  void oldTimestampsKeepTheirWritersClockEvenInsideAStruct(String mark, String int96, String micros)
      throws IOException {
    shell.write(
        "l.parquet",
        new LibraryFile(
                "required int32 k; optional group s { optional int96 a; optional int64 b (TIMESTAMP_MICROS); }")
            .metadata(SPARK + "version", "3.5.5")
            .metadata(SPARK + "timeZone", "Europe/Berlin")
            .metadata(SPARK + mark, "")
            .row(
                row ->
                    row.append("k", 0)
                        .addGroup("s")
                        .append("a", int96("0000-12-29T23:00:00Z"))
                        .append("b", Instant.parse("1849-12-31T23:00:00Z").toEpochMilli() * 1_000))
            .bytes());

    assertOutput(
        "{\"s\":{\"a\":\"%s\",\"b\":\"%s\"}}\n".formatted(int96, micros),
        join("l.parquet", "--select s --output-format jsonl"));
  }

  @ParameterizedTest
  @CsvSource({"LZO, true", "LZO, false", "LZ4, true", "LZ4, false"})
  void lzoAndLz4PagesAreReadWithOrWithoutHadoopsFraming(CompressionCodec codec, boolean framed)
      throws IOException {
    boolean lzo = codec == CompressionCodec.LZO;
    LibraryFile file =
        new LibraryFile("required int32 k; required binary v (UTF8);")
            .compressed(
                codec,
                page ->
                    framed
                        ? framed(page, lzo ? new LzoHadoopStreams() : new Lz4HadoopStreams())
                        : bare(page, lzo ? new LzoCompressor() : new Lz4Compressor()));
    StringBuilder expected = new StringBuilder("k,v\n");
    for (int number = 0; number < 500; number++) {
      int key = 1_000 + number;
      String value = "again".repeat(1 + number % 7);
      file.row(row -> row.append("k", key).append("v", value));
      expected.append(key).append(',').append(value).append('\n');
    }
    shell.write("l.parquet", file.bytes());

    assertOutput(expected.toString(), join("l.parquet", "--how anti"));
  }

  private static byte[] framed(byte[] page, HadoopStreams streams) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = streams.createOutputStream(compressed)) {
      out.write(page);
    }
    return compressed.toByteArray();
  }

  private static byte[] bare(byte[] page, Compressor compressor) {
    byte[] block = new byte[compressor.maxCompressedLength(page.length)];
    return Arrays.copyOf(block, compressor.compress(page, 0, page.length, block, 0, block.length));
  }

  private record OldList(String schema, Consumer<Group> fill, String json) {}

  static Stream<OldList> oldLists() {
    return Stream.of(
        new OldList("repeated int32 v;", row -> row.append("v", 1).append("v", 2), "[1,2]"),
        new OldList(
            "optional group v (LIST) { repeated int32 element; }",
            row -> row.addGroup("v").append("element", 1).append("element", 2),
            "[1,2]"),
        new OldList(
            "optional group v (LIST) { repeated group element { required int32 a; optional int32 b; } }",
            row -> row.addGroup("v").addGroup("element").append("a", 1),
            "[{\"a\":1,\"b\":null}]"),
        new OldList(
            "optional group v (LIST) { repeated group array { required int32 a; } }",
            row -> row.addGroup("v").addGroup("array").append("a", 1),
            "[{\"a\":1}]"),
        new OldList(
            "optional group v (LIST) { repeated group v_tuple { required int32 a; } }",
            row -> row.addGroup("v").addGroup("v_tuple").append("a", 1),
            "[{\"a\":1}]"),
        new OldList(
            "optional group v (LIST) { repeated group array (LIST) { repeated int32 array; } }",
            row -> row.addGroup("v").addGroup("array").append("array", 1).append("array", 2),
            "[[1,2]]"),
        new OldList(
            "optional group v (LIST) { repeated group bag { optional int32 array_element; } }",
            row -> {
              Group list = row.addGroup("v");
              list.addGroup("bag");
              list.addGroup("bag").append("array_element", 2);
            },
            "[null,2]"),
        new OldList(
            "optional group v (MAP_KEY_VALUE) { repeated group map { required binary key (UTF8); optional int32 value; } }",
            row -> row.addGroup("v").addGroup("map").append("key", "a").append("value", 1),
            "{\"a\":1}"));
  }

  @ParameterizedTest
  @MethodSource("oldLists")
  void anOldListOrMapIsReadAndWrittenInTodaysForm(OldList list) throws Exception {
    shell.write(
        "l.parquet",
        new LibraryFile("required int32 k; " + list.schema())
            .row(list.fill().andThen(row -> row.add("k", 1)))
            .row(row -> row.add("k", 2))
            .bytes());

    assertOutput("", join("l.parquet", "--select v -o ~/out.parquet"));
    assertEquals(
        List.of(list.json(), list.schema().startsWith("repeated") ? "[]" : "null"),
        duck.rows("SELECT to_json(v) FROM '~/out.parquet'"));
  }
}
