package dev.joist.format;

import static dev.joist.format.FormatExamples.assertFails;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import dev.joist.storage.codec.Archives;
import dev.joist.storage.codec.Codec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest extends FormatExamples {
  private static final String CLEAN =
      "{\"k\":1,\"a\":\"é \\\"x\\\"\",\"n\":{\"p\":[1.10,\" \"]}}\n{\"k\":2,\"a\":null,\"n\":null}\n";

  private Shell.Result lines(String text, String options) throws IOException {
    shell.write("l.jsonl", text);
    return join("l.jsonl", options);
  }

  static Stream<List<Object>> savings() throws IOException {
    String array = "[" + CLEAN.strip().replace("\n", ",") + "]";
    return Stream.of(
        List.of("crlf.ndjson", ("\uFEFF" + CLEAN.replace("\n", "\r\n\r\n")).getBytes(UTF_8)),
        List.of("unended.json", CLEAN.strip().getBytes(UTF_8)),
        List.of("catted.jsonl", (CLEAN.replace("\n{", "\n\uFEFF{") + "\0\0").getBytes(UTF_8)),
        List.of(
            "python.jsonl",
            CLEAN
                .replace("\":", "\": ")
                .replace(",", ", ")
                .replace("é", "\\u00e9")
                .getBytes(UTF_8)),
        List.of(
            "sparse.jsonl",
            CLEAN
                .replace("{\"k\":2,\"a\":null,\"n\":null}", "{ \"\\u006b\" : 2 }")
                .getBytes(UTF_8)),
        List.of("powershell.json", ("\uFEFF" + array).getBytes(UTF_16LE)),
        List.of(
            "indented.json", array.replace(",", ",\r\n\t").replace("{", "\n{\n  ").getBytes(UTF_8)),
        List.of("packed.jsonl.gz", Archives.compress(Codec.GZIP, CLEAN.getBytes(UTF_8))),
        List.of("packed.zip", zip(Map.of("in.json", array.getBytes(UTF_8)))));
  }

  @ParameterizedTest
  @MethodSource("savings")
  void howeverItIsSavedItIsTheSameTable(List<Object> saving) throws IOException {
    shell.write((String) saving.get(0), (byte[]) saving.get(1));

    assertOutput(CLEAN, join((String) saving.get(0), "--how semi --output-format jsonl"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 64, 100_000})
  void everySplitSizeGivesTheSameColumnsRowsAndLines(int splitSize) throws Exception {
    String text =
        "{\"k\":1}\n\n".repeat(20)
            + "[1]\n{\"late\":\""
            + "x".repeat(90)
            + "\",\"k\":2}\n{\"k\":3,\"bad\":}\n{\"k\":\"1\"}";

    Shell.Result result =
        lines(text, "--rejects ~/bad.csv --report ~/r.json --split-size " + splitSize);

    assertOutput(
        "k,late,name\n" + "1,,one\n".repeat(20) + "2," + "x".repeat(90) + ",two\n1,,one\n", result);
    assertEquals(
        List.of(
            "41|it is not a JSON object|[1]",
            "43|it is not one whole, valid JSON object|{\"k\":3,\"bad\":}"),
        duck.rows("SELECT line, reason, text FROM read_csv('~/bad.csv')"));
    assertEquals(
        20, new ObjectMapper().readTree(shell.read("r.json")).at("/inputs/left/blank").asInt());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {"k":1,"k":2} | it has the name "k" twice
      {"k":1}{"k":2} | text follows its object
      {"k":01} | it is not one whole, valid JSON object
      {"k":[-Infinity]} | it has NaN or Infinity
      {"k":1,} | it is not one whole, valid JSON object
      {"k":"\\ud800"} | it has \\ud800, half of a surrogate pair
      null | it is not a JSON object
      """)
  void aLineThatIsNotOneObjectIsABadRow(String line, String reason) throws IOException {
    assertFails(3, "l.jsonl, line 2: " + reason, lines("{\"k\":1}\n" + line + "\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      [{"k":1},{"k":2} | the array is never closed
      [{"k":1}, | the array is never closed
      [{"k":1}] {"k":2}   | an object follows an array
      {~"k": 1~  | the document is never closed
      k,a~1,2 | line 1: it is not a JSON object
      """)
  void aFileThatIsNoTableStopsTheRunEvenWithRejects(String text, String message)
      throws IOException {
    shell.write("l.json", text.replace('~', '\n'));

    assertFails(3, message, join("l.json", "--rejects ~/bad.csv"));
  }

  @Test
  void limitsAreNamed() throws IOException {
    assertFails(
        3,
        "deeper than the limit of 1,000 levels",
        lines("{\"k\":1}\n{\"k\":" + "[".repeat(1_000_000) + "}", ""));
    assertFails(
        3,
        "line 2: the row is longer than 1 KiB",
        lines("{\"k\":1}\n{\"k\":\"" + "x".repeat(500_000) + "\"}", "--max-record-size 1k"));
    assertFails(
        3,
        "limit of 65,536 names",
        lines(
            IntStream.range(0, 70_000)
                .mapToObj("{\"k\":1,\"c%d\":1}\n"::formatted)
                .collect(Collectors.joining()),
            ""));
  }

  @Test
  void aPathReachesIntoObjectsUnlessAColumnHasThatName() throws IOException {
    shell.write("l.jsonl", "{\"u\":{ \"id\": 1, \"a.b\": {\"c\": \"\\u00e9\"}}}\n{\"u\":3}\n");
    shell.write("flat.jsonl", "{\"u\":{\"id\":1},\"u.id\":2}\n");

    assertOutput(
        "u.id,c,name\n1,é,one\n,,\n",
        join("l.jsonl", "r.csv", "--on u.id=k --left-keep u.a.b.c=c"));
    assertOutput("name\ntwo\n", join("flat.jsonl", "r.csv", "--on u.id=k --select name"));
    assertFails(2, "has no column \"u.idd\"", join("l.jsonl", "r.csv", "--on u.idd=k"));
  }

  @Test
  void filesMayDifferAsLinesDo() throws IOException {
    shell
        .write("l/a.jsonl", "{\"k\":1,\"v\":1.0}\n")
        .write("l/b.jsonl", "{\"v\":\"1.0\",\"w\":true}\n")
        .write("l/c.jsonl", "{}\n");

    assertOutput(
        "{\"k\":1,\"v\":1.0,\"w\":null}\n{\"k\":null,\"v\":\"1.0\",\"w\":true}\n{\"k\":null,\"v\":null,\"w\":null}\n",
        join("l", "--select k,v,w --output-format jsonl"));
  }

  @Test
  void numbersMatchOtherNumbersByValueAndGetATypeThatLosesNoDigit() throws Exception {
    parquet("r.parquet", "SELECT 100 AS k, 'x' AS b");
    shell.write(
        "l.jsonl",
        "{\"k\":1.00e2,\"id\":9223372036854775807,\"big\":9223372036854775808,\"d\":-1.5E-3,\"far\":1e400}\n");

    assertOutput("", join("l.jsonl", "r.parquet", "--on k -o ~/out.parquet"));

    assertEquals(
        List.of("DECIMAL(3,0)", "BIGINT", "DECIMAL(19,0)", "DECIMAL(4,4)", "VARCHAR", "VARCHAR"),
        duck.types("FROM '~/out.parquet'"));
    assertEquals(
        List.of("100|9223372036854775807|9223372036854775808|-.0015|1e400|x"),
        duck.rows("FROM '~/out.parquet'"));
  }

  @Test
  void eachOutputTakesItsFormatFromItsName() throws IOException {
    shell.write("l.csv", "k,a,a\n1,\"\u0001\"\"\",\n9,z,y\n");

    assertOutput(
        "",
        join(
            "l.csv",
            "--split-size 1 -o ~/out.json --left-unmatched ~/lost.jsonl --right-unmatched ~/unused.txt"));
    assertOutput("", join("l.csv", "--how inner --left-null-value 1 -o ~/none.json"));

    assertEquals(
        "[\n{\"k\":\"1\",\"a\":\"\\u0001\\\"\",\"a_2\":\"\",\"name\":\"one\"},\n{\"k\":\"9\",\"a\":\"z\",\"a_2\":\"y\",\"name\":null}\n]\n",
        shell.read("out.json"));
    assertEquals("{\"k\":\"9\",\"a\":\"z\",\"a_2\":\"y\"}\n", shell.read("lost.jsonl"));
    assertEquals("k,name\n2,two\n", shell.read("unused.txt"));
    assertEquals("[\n]\n", shell.read("none.json"));
  }

  @Test
  void jsonUnderAnotherNameIsToldItsOption() throws IOException {
    shell.write("l.log", CLEAN);

    assertFails(2, "use --format jsonl", join("l.log", ""));
    assertOutput("k\n1\n2\n", join("l.log", "--left-format jsonl --select k"));
  }
}
