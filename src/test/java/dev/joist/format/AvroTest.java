package dev.joist.format;

import static dev.joist.format.FormatExamples.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import dev.joist.job.Format;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroTest extends Examples {
  private static final String MARKER = "a marker of 16 b";

  private Shell.Result join(String path, String options) {
    return readPath(path, "--runner local " + options);
  }

  private static List<String> numbered(int rows) {
    return IntStream.rangeClosed(1, rows).mapToObj(k -> k + " k: " + k + "; v: v" + k).toList();
  }

  private List<String> rows(byte[] file) throws IOException {
    return DirectReader.rows(shell.write("l", file).path("l"), Long.MAX_VALUE, false);
  }

  private Optional<List<String>> tryRows(byte[] file, long splitBytes) throws IOException {
    return DirectReader.tryRows(shell.path("l.avro"), file, splitBytes);
  }

  /** Returns a file whose first block is preceded by another, given without its marker. */
  private static byte[] withFirstBlock(String block, byte[] file) {
    return new String(file, ISO_8859_1)
        .replaceFirst(MARKER, MARKER + block + MARKER)
        .getBytes(ISO_8859_1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'boolean' | true | a boolean | true
      'float' | 0.1 | a float of 32 bits | 0.1
      'double' | -1e300 | a float of 64 bits | -1e+300
      'bytes' | 'a\\u00ff' | binary | a\\xFF
      ['string','null'] | {'string':'Zoë'} | text | Zoë
      ['null','long'] | null | an integer of 64 bits | ``
      {'type':'enum','name':'e','symbols':['A','B']} | 'B' | an enum | B
      {'type':'bytes','logicalType':'decimal','precision':4,'scale':2} | '\\u00ff\\u0092' | decimal(4,2) | -1.10
      {'type':'fixed','name':'f','size':1,'logicalType':'decimal','precision':2} | 'A' | decimal(2,0) | 65
      {'type':'int','logicalType':'date'} | -171664 | a date | 1500-01-01
      {'type':'int','logicalType':'time-millis'} | 1500 | a time of day | 00:00:01.500
      {'type':'long','logicalType':'time-micros'} | 1 | a time of day | 00:00:00.000001
      {'type':'long','logicalType':'timestamp-millis'} | -1 | an instant | 1969-12-31T23:59:59.999Z
      {'type':'long','logicalType':'local-timestamp-nanos'} | 1 | a time with no zone | 1970-01-01T00:00:00.000000001
      {'type':'long','logicalType':'timestamp-micros','adjust-to-utc':false} | 0 | a time with no zone | 1970-01-01T00:00:00
      {'type':'string','logicalType':'uuid'} | '0000000A-0000-0000-0000-00000000000b' | a UUID | 0000000a-0000-0000-0000-00000000000b
      {'type':'string','logicalType':'varchar'} | 'x' | text | x
      {'type':'array','items':['null','int']} | [{'int':1},null] | a list, each element an integer of 32 bits | [1,null]
      {'type':'map','values':'string'} | {'a':'b'} | a map from text to text | {"a":"b"}
      {'type':'record','name':'s','fields':[{'name':'n','type':'null'}]} | {'n':null} | a struct (n: always null) | {"n":null}
      """)
  void aValueKeepsItsType(String type, String value, String described, String text)
      throws IOException {
    assertEquals(
        List.of("1 v: " + text + "; k: 1"), rows(AvroFiles.oneValue(type, value, Map.of())));
    assertEquals(described, DirectReader.open(shell.path("l")).schema().types().get(0).describe());
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.spark.version, 2.4.8, 1499-12-23",
    "org.apache.spark.legacyDateTime, '', 1499-12-23",
    "writer.proleptic, false, 1499-12-23",
    "org.apache.spark.version, 3.5.0, 1500-01-01"
  })
  void aDateIsInTheCalendarOfItsWriter(String key, String value, String day) throws IOException {
    assertEquals(
        List.of("1 v: " + day + "; k: 1"),
        rows(
            AvroFiles.oneValue(
                "{'type':'int','logicalType':'date'}", "-171664", Map.of(key, value))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      ['int','string'] | {'int':1} | a union of int and string
      ['null','r'] | null | the record "r", which contains itself
      {'type':'bytes','logicalType':'big-decimal'} | '' | a big-decimal
      """)
  void aTypeThatJoistCannotHoldIsRefusedWhereItIsRead(String type, String value, String named)
      throws IOException {
    shell.write("l", AvroFiles.oneValue(type, value, Map.of()));

    assertFails(3, "l, column \"v\": Joist cannot hold " + named, join("l", ""));
    assertOutput("k,name\n1,one\n", join("l", "--left-keep k"));
  }

  @Test
  void aFolderGivesItsPartitionsAndAMemberIsAKey() throws IOException {
    String user =
        "{'name':'user','type':['null',{'type':'record','name':'u','fields':[{'name':'tag','type':'string'},{'name':'id','type':'int'}]}]}";
    shell.write(
        "l/day=mon/a.avro",
        AvroFiles.write(
            user,
            "snappy",
            Map.of(),
            List.of("{'user':null}", "{'user':{'u':{'tag':'x','id':2}}}")));
    shell.write("l/day=tue/b.avro", AvroFiles.write(user, "snappy", Map.of(), List.of()));

    assertOutput(
        "day,name\nmon,\nmon,two\n",
        shell.run("join ~/l ~/r.csv --runner local --on user.id=k --select day,name"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "bzip2", "xz", "zstandard"})
  void anySizeOfSplitGivesTheSameRowsAndNumbers(String codec) throws IOException {
    Path file = shell.write("l", AvroFiles.numbered(10, codec)).path("l");

    for (long size : codec.equals("null") ? new long[] {1, 7, 20, 45, 1_000} : new long[] {30}) {
      assertEquals(numbered(10), DirectReader.rows(file, size, false));
      assertEquals(numbered(10), DirectReader.rows(file, size, true));
    }
  }

  @Test
  void aCutIsRefusedAnywhereButAtTheEndOfABlock() throws IOException {
    byte[] whole = AvroFiles.numbered(7, "deflate");

    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertEquals(
          new String(cut, ISO_8859_1).endsWith(MARKER),
          tryRows(cut, 1_000).isPresent(),
          length + " bytes");
    }
  }

  @Test
  void noChangedByteOfABlockLosesOrAddsARow() throws IOException {
    byte[] whole = AvroFiles.numbered(7, "null");

    for (int at = new String(whole, ISO_8859_1).indexOf(MARKER); at < whole.length; at++) {
      for (int value : new int[] {0, 2, 0xFE}) {
        byte[] damaged = whole.clone();
        damaged[at] = (byte) value;
        assertEquals(7, tryRows(damaged, 40).map(List::size).orElse(7), value + " at " + at);
      }
    }
  }

  @Test
  void aBlockWithNoRowsDoesNotEndTheFile() throws IOException {
    assertEquals(numbered(4), rows(withFirstBlock("\0\0", AvroFiles.numbered(4, "null"))));
  }

  @Test
  void anErrorNamesTheBlockTheRowAndTheColumn() throws IOException {
    String whole = new String(AvroFiles.numbered(9, "null"), ISO_8859_1);
    shell.write("l", whole.replace("v8", "v\u00ff").getBytes(ISO_8859_1));
    int block = whole.lastIndexOf(MARKER, whole.indexOf("v8")) + MARKER.length();

    assertFails(
        3,
        "l, block at byte " + block + ", row 8, column \"v\": a string is not valid UTF-8",
        join("l", "--split-size 20 -o ~/out.csv"));
  }

  @Test
  void aHostileSizeIsRefused() throws IOException {
    String huge = "\u00f0\u00ff\u00ff\u00ff\u000f";
    byte[] nulls = AvroFiles.oneValue("{'type':'array','items':'null'}", "[]", Map.of());

    assertEquals(Optional.empty(), tryRows(("Obj\1\2\2a" + huge).getBytes(ISO_8859_1), 1_000));
    assertEquals(Optional.empty(), tryRows(withFirstBlock("\2" + huge, nulls), 1_000));
    assertEquals(
        Optional.empty(),
        tryRows(withFirstBlock("\2\16\u00fe\u00ff\u00ff\u00ff\7\0\2", nulls), 1_000));
  }

  @Test
  void theFormatMustBeTheFilesOwnAndIsNeverWritten() throws IOException {
    shell.write("l.csv", AvroFiles.numbered(1, "null"));

    assertOutput("k,v,name\n1,v1,one\n", join("l.csv", "--left-format avro"));
    assertFails(
        3,
        "l.csv: it begins as avro does, but --format is orc",
        join("l.csv", "--left-format orc"));
    assertFails(3, "r.csv: it does not begin as avro does", join("l.csv", "--format avro"));
    assertFails(2, "csv, parquet, jsonl", join("l.csv", "--output-format avro"));
    assertThrows(
        InvalidJobException.class, () -> Formats.ofResult(Output.to("-").withFormat(Format.AVRO)));
  }
}
