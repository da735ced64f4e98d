package dev.joist.format;

import static dev.joist.format.FormatExamples.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.example.Examples;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.orc.CompressionKind;
import org.apache.orc.EncryptionAlgorithm;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.OrcFile;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OrcTest extends Examples {
  private List<String> rows(OrcFile.WriterOptions options, Consumer<ColumnVector[]> row)
      throws IOException {
    shell.write("l", OrcFiles.write(options, 1, (columns, k) -> row.accept(columns)));
    return DirectReader.rows(shell.path("l"), Long.MAX_VALUE, false);
  }

  private static void set(ColumnVector column, long... values) {
    System.arraycopy(values, 0, ((LongColumnVector) column).vector, 0, values.length);
  }

  private static void set(ColumnVector column, String text) {
    ((BytesColumnVector) column).setVal(0, text.getBytes(UTF_8));
  }

  @Test
  void numbersAndTextKeepTheirTypes() throws IOException {
    String schema =
        "struct<a:boolean,b:tinyint,c:float,d:char(5),e:decimal(6,2),f:decimal(38,3),g:binary>";

    assertEquals(
        List.of(
            "1 a: true; b: -7; c: 0.1; d: Zoë; e: -1.10; f: 12345678901234567890123456789012345.000; g: \\x00"),
        rows(
            OrcFiles.options(schema),
            columns -> {
              set(columns[0], 1);
              set(columns[1], -7);
              ((DoubleColumnVector) columns[2]).vector[0] = 0.1f;
              set(columns[3], "Zoë");
              ((DecimalColumnVector) columns[4]).set(0, HiveDecimal.create("-1.1"));
              ((DecimalColumnVector) columns[5])
                  .set(0, HiveDecimal.create("12345678901234567890123456789012345"));
              set(columns[6], "\0");
            }));
  }

  @Test
  void nestedValuesKeepTheirNulls() throws IOException {
    assertEquals(
        List.of("1 l: [1,null]; m: {\"a\":5}; s: {\"x\":null,\"y\":2}"),
        rows(
            OrcFiles.options("struct<l:array<int>,m:map<string,int>,s:struct<x:int,y:int>>"),
            columns -> {
              ListColumnVector list = (ListColumnVector) columns[0];
              MapColumnVector map = (MapColumnVector) columns[1];
              ColumnVector[] members = ((StructColumnVector) columns[2]).fields;
              list.lengths[0] = 2;
              set(list.child, 1);
              list.child.noNulls = false;
              list.child.isNull[1] = true;
              map.lengths[0] = 1;
              set(map.keys, "a");
              set(map.values, 5);
              members[0].noNulls = false;
              members[0].isNull[0] = true;
              set(members[1], 2);
            }));
  }

  @ParameterizedTest
  @CsvSource({
    "true, 1500-01-01, 01:02:03.000004",
    "false, 1500-01-01, 01:02:03.000004",
    "false, 9999-12-31, 23:59:59",
    "true, 2024-02-29, 01:02:03.123456789"
  })
  void timesAreThoseThatTheWriterMeantInEitherCalendar(boolean proleptic, String day, String time)
      throws IOException {
    Instant instant = Instant.parse(day + "T" + time + "Z");
    OrcFile.WriterOptions options =
        OrcFiles.options("struct<d:date,t:timestamp,i:timestamp with local time zone>")
            .useUTCTimestamp(true)
            .setProlepticGregorian(proleptic);

    assertEquals(
        List.of("1 d: %1$s; t: %1$sT%2$s; i: %1$sT%2$sZ".formatted(day, time)),
        rows(
            options,
            columns -> {
              ((DateColumnVector) columns[0]).changeCalendar(true, false);
              set(columns[0], LocalDate.parse(day).toEpochDay());
              for (int column = 1; column < columns.length; column++) {
                TimestampColumnVector times = (TimestampColumnVector) columns[column];
                times.setIsUTC(true);
                times.changeCalendar(true, false);
                times.time[0] = instant.toEpochMilli();
                times.nanos[0] = instant.getNano();
              }
            }));
  }

  @Test
  void aNegativeFractionCountsBackFromItsSecond() throws IOException {
    assertEquals(
        List.of("1 t: 1969-12-31T23:59:57.250"),
        rows(
            OrcFiles.options("struct<t:timestamp>").useUTCTimestamp(true),
            columns -> {
              TimestampColumnVector times = (TimestampColumnVector) columns[0];
              times.time[0] = -2_000;
              times.nanos[0] = -750_000_000;
            }));
  }

  @Test
  void sparksTimeWithNoZoneIsNoNumber() throws IOException {
    OrcFile.WriterOptions options = OrcFiles.options("struct<t:bigint>");
    options
        .getSchema()
        .getChildren()
        .get(0)
        .setAttribute("spark.sql.catalyst.type", "timestamp_ntz");

    assertEquals(
        List.of("1 t: 1970-01-01T00:00:01"), rows(options, columns -> set(columns[0], 1_000_000)));
  }

  @Test
  void twoFieldsOfOneNameKeepTheirOwnValues() throws IOException {
    assertEquals(
        List.of("1 a: 1; a: 2"),
        rows(
            OrcFiles.options("struct<a:int,a:int>"),
            columns -> {
              set(columns[0], 1);
              set(columns[1], 2);
            }));
  }

  @ParameterizedTest
  @EnumSource(names = "BROTLI", mode = EnumSource.Mode.EXCLUDE)
  void anySizeOfSplitGivesTheSameRowsAndNumbers(CompressionKind codec) throws IOException {
    Path file = shell.write("l", OrcFiles.numbered(10, codec)).path("l");
    List<String> expected =
        IntStream.rangeClosed(1, 10).mapToObj(k -> k + " k: " + k + "; v: v" + k).toList();

    assertEquals(4, DirectReader.open(file).splits(1).size());
    for (long size : new long[] {1, 50, 1_000}) {
      assertEquals(expected, DirectReader.rows(file, size, false));
    }
  }

  @Test
  void everyCutIsRefusedAndSoAreTwoFilesEndToEnd() throws IOException {
    byte[] whole = OrcFiles.numbered(4, CompressionKind.ZLIB);
    byte[] twice = ArrayUtils.addAll(whole, whole);

    for (int length = 0; length <= twice.length; length++) {
      assertEquals(
          length == whole.length,
          DirectReader.tryRows(shell.path("l.orc"), Arrays.copyOf(twice, length), 1).isPresent(),
          length + " bytes");
    }
  }

  @Test
  @Tag("slow")
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void noChangedByteLosesOrAddsARow() throws IOException {
    byte[] whole = OrcFiles.numbered(7, CompressionKind.NONE);

    for (int bit = "ORC".length() * Byte.SIZE; bit < whole.length * Byte.SIZE; bit++) {
      byte[] damaged = whole.clone();
      damaged[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
      assertEquals(
          7,
          DirectReader.tryRows(shell.path("l.orc"), damaged, 1).map(List::size).orElse(7),
          "bit " + bit);
    }
  }

  @Test
  void aUnionIsRefusedWhereItIsRead() throws IOException {
    shell.write(
        "l",
        OrcFiles.write(
            OrcFiles.options("struct<u:uniontype<int,bigint>,k:int>"),
            1,
            (columns, k) -> set(columns[1], k)));

    assertFails(
        3,
        "l, column \"u\": Joist cannot hold the ORC type uniontype<int,bigint>",
        readPath("l", "--runner local"));
    assertOutput("k,name\n1,one\n", readPath("l", "--runner local --left-keep k"));
  }

  @Test
  @Tag("slow")
  void maskedValuesAreNotTakenForTheRealOnes() throws IOException {
    InMemoryKeystore keys =
        new InMemoryKeystore().addKey("key", EncryptionAlgorithm.AES_CTR_128, new byte[16]);
    OrcFile.WriterOptions options =
        OrcFiles.options("struct<k:int>").setKeyProvider(keys).encrypt("key:k");
    OrcFile.createWriter(new org.apache.hadoop.fs.Path(shell.path("l").toString()), options)
        .close();

    assertFails(3, "l: it has encrypted ORC columns", readPath("l", "--runner local"));
  }

  @Test
  void aTransactionalFileIsRefused() throws IOException {
    String schema =
        "struct<operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,currentTransaction:bigint,row:struct<k:int>>";
    shell.write("l", OrcFiles.write(OrcFiles.options(schema), 1, (columns, k) -> {}));

    assertFails(
        3, "l: it is a transactional (Hive ACID) ORC file", readPath("l", "--runner local"));
  }

  @Test
  void anErrorNamesTheStripeTheRowAndTheColumn() throws IOException {
    String whole = new String(OrcFiles.numbered(9, CompressionKind.NONE), ISO_8859_1);
    shell.write("l", whole.replace("v7v8", "v7v\u00ff").getBytes(ISO_8859_1));

    assertFails(
        3,
        "l, stripe 3, row 8, column \"v\": a string is not valid UTF-8",
        readPath("l", "--runner local -o ~/out.csv"));
  }
}
