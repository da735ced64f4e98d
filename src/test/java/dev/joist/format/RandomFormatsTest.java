package dev.joist.format;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random typed tables, from each format to each, against the same join in DuckDB. */
@Tag("slow")
class RandomFormatsTest extends FormatExamples {
  private static final List<String> FORMATS = List.of("parquet", "jsonl", "csv", "xlsx");
  private static final List<String> PIECES =
      List.of(
          "a",
          "7",
          "0",
          " ",
          ",",
          "\"",
          "'",
          "\\",
          "\n",
          "\t",
          "=",
          "é",
          "項",
          "😀",
          "<&>",
          "1.5",
          "x".repeat(300));

  /** Types that every format can carry, and SQL that makes one from a random number h. */
  private static final Map<String, String> COMMON =
      new TreeMap<>(
          Map.of(
              "BIGINT", "(h % 2000000000000)::BIGINT - 1000000000000",
              "TINYINT", "(h % 256)::INT - 128",
              "DECIMAL(12,3)", "((h % 2000000)::INT - 1000000) * 0.001",
              "DOUBLE", "((h % 999983)::VARCHAR || 'e' || ((h % 37)::INT - 25)::VARCHAR)",
              "BOOLEAN", "h % 2 = 0",
              "DATE", "DATE '1901-01-01' + (h % 90000)::INT",
              "TIMESTAMP", "epoch_ms((h % 4000000000000)::BIGINT - 1000000000000)",
              "VARCHAR", "'t' || texts[(h % 50)::INT + 1]",
              "INTEGER[]", "[(h % 9)::INT, NULL, 7][:(h % 4)::INT]",
              "STRUCT(n INTEGER, s VARCHAR[])", "{n: nullif(h % 3, 0), s: texts[:(h % 3)::INT]}"));

  private static final Map<String, String> PARQUET_ONLY =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("UBIGINT", "h"),
              Map.entry("UINTEGER", "h >> 32"),
              Map.entry(
                  "FLOAT",
                  "CASE h % 9 WHEN 1 THEN 'nan'::FLOAT WHEN 2 THEN '-inf' ELSE h / 7e17 - 9 END"),
              Map.entry("DECIMAL(38,10)", "h::DECIMAL(28,0) - 9000000000000000000.0000000001"),
              Map.entry("DECIMAL(4,1)", "((h % 1999)::INT - 999) * 0.1"),
              Map.entry("TIMESTAMP_NS", "make_timestamp_ns((h >> 2)::BIGINT)"),
              Map.entry("TIMESTAMPTZ", "make_timestamp((h >> 12)::BIGINT)"),
              Map.entry("TIME", "make_timestamp((h >> 12)::BIGINT)"),
              Map.entry("UUID", "md5(h::VARCHAR)"),
              Map.entry("BLOB", "unhex(md5((h % 99)::VARCHAR))"),
              Map.entry("INTERVAL", "to_days((h % 99)::INT) + to_months(3)"),
              Map.entry(
                  "MAP(VARCHAR, INTEGER[])",
                  "CASE WHEN h % 5 = 0 THEN MAP {} ELSE MAP {'a': [1, NULL], 'b' || h % 3: NULL, 'c': []} END"),
              Map.entry(
                  "STRUCT(a INTEGER, b DATE[])[][]",
                  "[[], NULL, [NULL, {a: h % 5, b: [NULL, DATE '2020-01-01'][:(h % 3)::INT]}]][:(h % 4)::INT]")));

  static Stream<String> pairs() {
    return FORMATS.stream().flatMap(from -> FORMATS.stream().map(to -> from + " " + to));
  }

  /** Makes a table whose keys repeat, and whose columns each have nulls at a rate of their own. */
  private void create(String name, Map<String, String> types, int rows, Random random)
      throws SQLException {
    String texts =
        Stream.generate(
                () ->
                    Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
                        .limit(random.nextInt(4))
                        .collect(Collectors.joining())
                        .replace("'", "''"))
            .limit(50)
            .collect(Collectors.joining("','", "['", "']"));
    List<String> columns =
        new ArrayList<>(
            List.of("(hash(i, %d) %% %d)::INTEGER AS k".formatted(random.nextInt(), rows)));
    types.forEach(
        (type, sql) -> {
          String h = "hash(i, " + random.nextInt() + ")";
          columns.add(
              "CASE WHEN i = 0 OR (%s >> 40) %% 10 >= %d THEN (%s)::%s END AS %s%d"
                  .formatted(
                      h,
                      random.nextInt(3) * 4,
                      sql.replaceAll("\\bh\\b", h),
                      type,
                      name,
                      columns.size()));
        });
    duck.run(
        "CREATE TABLE %s AS SELECT %s FROM range(%d) r(i), (SELECT %s AS texts)"
            .formatted(name, String.join(", ", columns), rows, texts));
  }

  private static boolean isNested(String type) {
    return type.matches(".*[\\[)].*") && !type.startsWith("DECIMAL");
  }

  private String save(String table, String format) throws SQLException, IOException {
    List<String> types = duck.types(table);
    List<String> names = duck.rows("SELECT column_name FROM (DESCRIBE " + table + ")");
    String flat =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    (isNested(types.get(i)) ? "to_json(%1$s) AS %1$s" : "%s")
                        .formatted(names.get(i)))
            .collect(Collectors.joining(", ", "SELECT ", " FROM " + table));
    String file = table + "." + format;
    if (format.equals("xlsx")) {
      List<List<?>> rows = new ArrayList<>(List.of(names));
      duck.values(flat)
          .forEach(
              row ->
                  rows.add(
                      IntStream.range(0, row.size())
                          .mapToObj(i -> row.get(i) == null ? null : cell(row.get(i), types.get(i)))
                          .toList()));
      Poi.write(shell.path(file), book -> Poi.addSheet(book, "Data", rows));
    } else {
      duck.run(
          "COPY (%s) TO '~/%s'".formatted(format.equals("csv") ? flat : "FROM " + table, file));
    }
    return file;
  }

  private static Object cell(String text, String type) {
    return switch (type) {
      case "INTEGER", "BIGINT", "TINYINT", "DECIMAL(12,3)", "DOUBLE" -> Double.valueOf(text);
      case "BOOLEAN" -> Boolean.valueOf(text);
      case "DATE" -> LocalDate.parse(text);
      case "TIMESTAMP" -> LocalDateTime.parse(text.replace(' ', 'T'));
      default -> text;
    };
  }

  /** Returns a table of an output's values, as text unless it is Parquet. */
  private String load(String format, List<String> names) throws SQLException, IOException {
    String columns =
        names.stream()
            .map(name -> name + ": 'VARCHAR'")
            .collect(Collectors.joining(", ", "{", "}"));
    if (format.equals("xlsx")) {
      List<List<Object>> rows = Poi.read(shell.path("out.xlsx"));
      assertEquals(names, rows.get(0));
      return rows.stream()
          .skip(1)
          .map(
              row ->
                  row.stream()
                      .map(RandomFormatsTest::literal)
                      .collect(Collectors.joining(", ", "(", ")")))
          .collect(Collectors.joining(", ", "(VALUES ", ") t(" + String.join(", ", names) + ")"));
    }
    return format.equals("parquet")
        ? "'~/out.parquet'"
        : (format.equals("csv")
                ? "read_csv('~/out.csv', header = true, auto_detect = false, escape = '\"', columns = %s)"
                : "read_json('~/out.jsonl', columns = %s)")
            .formatted(columns);
  }

  private static String literal(Object cell) {
    String text =
        cell instanceof Double number
            ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
            : cell instanceof LocalDateTime time
                ? time.format(ISO_LOCAL_DATE_TIME)
                : String.valueOf(cell);
    return cell == null ? "NULL::VARCHAR" : "'" + text.replace("'", "''") + "'";
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void everyValueComesThroughEachPairOfFormats(String pair) throws Exception {
    Random random = new Random(pair.hashCode());
    String to = pair.split(" ")[1];
    create("l", COMMON, 150, random);
    create("r", COMMON, 100, random);
    String left = save("l", pair.split(" ")[0]);
    String right = save("r", FORMATS.get(random.nextInt(FORMATS.size())));
    String expected = "FROM l FULL JOIN r USING (k)";
    List<String> names = duck.rows("SELECT column_name FROM (DESCRIBE " + expected + ")");
    List<String> types = duck.types(expected);
    String casts =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    names.get(i)
                        + (isNested(types.get(i)) ? "::JSON::" : "::VARCHAR::")
                        + types.get(i))
            .collect(Collectors.joining(", "));

    for (String strategy : List.of("broadcast", "shuffle", "cogroup")) {
      Shell.Result result =
          join(
              left,
              right,
              "--on k --how full --split-size 2k --overwrite -o ~/out." + to,
              "--strategy",
              strategy);

      assertEquals(0, result.exit(), result.err());
      // Delimited text has no null, so its empty values come out as empty strings.
      String output =
          "(SELECT "
              + names.stream()
                  .map(
                      name ->
                          (to.equals("parquet")
                                  ? "CASE WHEN %1$s::VARCHAR <> '' THEN %1$s END AS %1$s"
                                  : "nullif(%1$s, '') AS %1$s")
                              .formatted(name))
                  .collect(Collectors.joining(", "))
              + " FROM "
              + load(to, names)
              + ")";
      assertEquals(
          List.of(),
          duck.differences(expected, "SELECT " + casts + " FROM " + output),
          strategy + ", with " + right);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "snappy, v1, 70000, broadcast",
    "zstd, v2, 5000, shuffle",
    "gzip, v1, 300, broadcast",
    "lz4_raw, v2, 300, shuffle",
    "brotli, v1, 300, cogroup",
    "uncompressed, v2, 1, shuffle"
  })
  void parquetKeepsEveryTypeAndValueInEveryCodec(
      String codec, String version, int rows, String strategy) throws Exception {
    Map<String, String> types = new TreeMap<>(COMMON);
    types.putAll(PARQUET_ONLY);
    create("l", types, rows, new Random(rows + codec.hashCode()));
    duck.run(
        "COPY l TO '~/l.parquet' (COMPRESSION %s, PARQUET_VERSION %s, ROW_GROUP_SIZE %d)"
            .formatted(codec, version, rows > 10_000 ? rows : 2048));

    Shell.Result result =
        join("l.parquet", "--how anti --split-size 1 -o ~/out.parquet --strategy " + strategy);

    assertEquals(0, result.exit(), result.err());
    assertEquals(duck.types("l"), duck.types("FROM '~/out.parquet'"));
    assertEquals(
        List.of(),
        duck.differences(
            "SELECT hash(l::VARCHAR) FROM l WHERE k NOT IN (1, 2)",
            "SELECT hash(o::VARCHAR) FROM '~/out.parquet' o"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "jsonl", "xlsx", "zip"})
  @Timeout(120)
  void aDamagedFileIsBadDataOrStillATable(String format) throws Exception {
    Random random = new Random(format.hashCode());
    create("l", COMMON, 30, random);
    String name = save("l", format.equals("zip") ? "csv" : format);
    byte[] whole = Files.readAllBytes(shell.path(name));
    whole = format.equals("zip") ? zip(Map.of("l.csv", whole)) : whole;
    String intact =
        shell.write(name, whole).run("join ~/" + name + " ~/r.csv --on k --runner local").out();
    int refused = 0;

    for (int round = 0; round < 150; round++) {
      boolean cut = round % 5 == 0;
      byte[] damaged =
          Arrays.copyOf(whole, cut ? 5 + random.nextInt(whole.length - 7) : whole.length);
      // Half of the changes fall near the end, where binary formats keep their directory.
      int at =
          round % 2 == 0
              ? 5 + random.nextInt(whole.length - 5)
              : whole.length - 1 - random.nextInt(whole.length / 4);
      if (!cut) {
        damaged[at] ^= (byte) (1 + random.nextInt(255));
      }
      shell.write(name, damaged);
      Shell.Result result = join(name, "");

      String where = "round " + round + ": " + result.err();
      assertTrue(
          Set.of(0, 2, 3).contains(result.exit()) && !result.err().contains("Exception"), where);
      refused += result.exit() == 0 ? 0 : 1;
      if (result.exit() == 0 && !format.equals("jsonl")) {
        assertFalse(cut, where);
        // DuckDB's pages have no checksum.
        assertTrue(format.equals("parquet") || result.out().equals(intact), where);
      }
    }
    assertThat(refused, greaterThan(50));
  }
}
