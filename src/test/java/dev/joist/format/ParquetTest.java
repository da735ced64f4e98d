package dev.joist.format;

import static dev.joist.format.FormatExamples.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.format.parquet.schema.Footer;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetTest extends FormatExamples {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      18446744073709551615::UBIGINT | 18446744073709551615
      (-9223372036854775808)::BIGINT | -9223372036854775808
      -0.05::DECIMAL(4,2) | -0.05
      1.5::DECIMAL(30,3) | 1.500
      0.1::FLOAT | 0.1
      1e21::DOUBLE | 1e+21
      2e23::DOUBLE | 2e+23
      1e20::DOUBLE | 100000000000000000000
      1e-6::DOUBLE | 0.000001
      1.5e-7::DOUBLE | 1.5e-7
      5e-324::DOUBLE | 5e-324
      '-inf'::DOUBLE | -Infinity
      DATE '0001-02-03' | 0001-02-03
      TIMESTAMP '1969-12-31 23:59:59.999999' | 1969-12-31T23:59:59.999999
      TIMESTAMP_NS '2024-01-31 09:30:00.000000001' | 2024-01-31T09:30:00.000000001
      TIMESTAMPTZ '2024-01-31 09:30:00.5+01' | 2024-01-31T08:30:00.500Z
      TIME '09:05:00' | 09:05:00
      'a\\xFF\\x5C'::BLOB | a\\xFF\\x5C
      INTERVAL '1 year 2 days 3.5 seconds' | P12M2DT3.5S
      UUID 'f81d4fae-7dec-11d0-a765-00a0c91e6bf6' | f81d4fae-7dec-11d0-a765-00a0c91e6bf6
      MAP {1: [DATE '2024-01-31', NULL]} | "{""1"":[""2024-01-31"",null]}"
      """)
  void aTypedValueHasOneText(String sql, String text) throws Exception {
    parquet("l.parquet", "SELECT 1 AS k, " + sql + " AS v");

    assertOutput("v\n" + text + "\n", join("l.parquet", "--select v"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      7::TINYINT | 7.00::DECIMAL(5,2) | 1
      70::UBIGINT | 70::DOUBLE | 1
      0.10::DECIMAL(30,2) | 0.1::DOUBLE | 1
      0::DOUBLE * -1 | 0::FLOAT | 1
      0.5::FLOAT | 0.5::DOUBLE | 1
      0.1::FLOAT | 0.1::DOUBLE | 0
      1152921504606846976::BIGINT | 1152921504606846976::DOUBLE | 1
      1152921504606847000::BIGINT | 1152921504606846976::DOUBLE | 0
      9007199254740993::BIGINT | 9007199254740992::DOUBLE | 0
      DATE '2024-01-31' | TIMESTAMP_NS '2024-01-31' | 1
      TIMESTAMP_MS '9999-01-31' | TIMESTAMP_NS '2024-01-31' | 0
      7 | '7' | 1
      7 | '007' | 0
      2.50 | '2.5' | 0
      NULL::INT | NULL::INT | 0
      """)
  void typedKeysMatchByValueAndTextByItsSpelling(String left, String right, int matches)
      throws Exception {
    parquet("l.parquet", "SELECT " + left + " AS k");
    parquet("r.parquet", "SELECT " + right + " AS k");

    assertEquals(1 + matches, join("l.parquet", "r.parquet", "--on k --how inner").lines().size());
    assertEquals(
        1 + matches,
        join("r.parquet", "l.parquet", "--on k --how inner --strategy shuffle").lines().size());
  }

  @Test
  void anInstantMeetsAZonelessTimeOnlyInAStatedZone() throws Exception {
    parquet("l.parquet", "SELECT TIMESTAMP '2024-07-01 12:00' AS k");
    parquet("r.parquet", "SELECT TIMESTAMPTZ '2024-07-01 10:00:00+00' AS k, 'x' AS b");

    assertFails(2, "--time-zone", join("r.parquet", "l.parquet", "--on k"));
    assertOutput(
        "k,b\n2024-07-01T12:00:00,x\n",
        join("l.parquet", "r.parquet", "--on k --time-zone Europe/Paris"));
    assertOutput(
        "k,b\n2024-07-01T12:00:00,\n", join("l.parquet", "r.parquet", "--on k --time-zone UTC"));
  }

  @Test
  void aDecimalCommaIsForTextAlone() throws Exception {
    parquet("l.parquet", "SELECT 1.250 AS k");
    shell.write("de.csv", "k;b\n1.250;thousand\n1,25;one\n");

    assertOutput(
        "k,b\n1.250,one\n",
        join("l.parquet", "de.csv", "--on k --normalize number --decimal-comma"));
  }

  @Test
  void aMergedKeyTakesTheWiderTypeAndAnAbsentSideIsNull() throws Exception {
    parquet("l.parquet", "SELECT 1::SMALLINT AS k, '' AS a, 5 AS n");
    parquet("r.parquet", "SELECT 2.5::DECIMAL(3,1) AS k");

    assertOutput("", join("l.parquet", "r.parquet", "--on k --how full -o ~/full.parquet"));
    assertEquals(
        List.of("DECIMAL(6,1)", "VARCHAR", "INTEGER"), duck.types("FROM '~/full.parquet'"));
    assertEquals(List.of("1.0||5", "2.5|null|null"), duck.rows("FROM '~/full.parquet'"));
    assertOutput("", join("l.parquet", "r.parquet", "--on k -o ~/left.parquet"));
    assertEquals("SMALLINT", duck.types("FROM '~/left.parquet'").get(0));
    assertOutput(
        "k,a,n\n1.0,,5\n2.5,NULL,NULL\n",
        join("l.parquet", "r.parquet", "--on k --how full --output-null NULL"));
  }

  @Test
  void filesAreWidenedWhereThatLosesNothing() throws Exception {
    parquet(
        "l/a.parquet", "SELECT 1::TINYINT AS k, 1.5 AS d, {x: [1]} AS s, DATE '2024-01-31' AS t");
    parquet(
        "l/b.parquet",
        "SELECT TIMESTAMP '2024-01-31 01:00' AS t, 2::UINTEGER AS k, 10.25 AS d, {y: 'n', x: [2.5]} AS s");
    parquet("odd/a.parquet", "SELECT 1 AS k, 1::BIGINT AS v");
    parquet("odd/b.parquet", "SELECT 1 AS k, 1::DOUBLE AS v");

    assertOutput(
        """
        {"k":1,"d":1.50,"s":{"x":[1.0],"y":null},"t":"2024-01-31T00:00:00","name":"one"}
        {"k":2,"d":10.25,"s":{"x":[2.5],"y":"n"},"t":"2024-01-31T01:00:00","name":"two"}
        """,
        join("l", "--output-format jsonl"));
    assertFails(
        3,
        "\"v\" is a float of 64 bits in odd/b.parquet, but an integer of 64 bits in odd/a.parquet",
        join("odd", ""));
  }

  @Test
  void aTimeThatTheFinerUnitCannotHoldIsBadData() throws Exception {
    parquet("l/a.parquet", "SELECT 1 AS k, TIMESTAMP '9999-12-31' AS t");
    parquet("l/b.parquet", "SELECT 1 AS k, TIMESTAMP_NS '2024-01-31' AS t");

    assertFails(
        3,
        "l/a.parquet, row group 1, row 1 or one soon after: a time on 9999-12-31",
        join("l", ""));
  }

  @Test
  void aKeyMayLieInsideAStructButNotBeOne() throws Exception {
    parquet("l.parquet", "SELECT * FROM (VALUES ({id: 2}), (NULL)) t(user)");

    assertOutput(
        "user.id,name\n2,two\n,\n",
        join("l.parquet", "r.csv", "--on user.id=k --select user.id,name"));
    assertFails(2, "cannot be compared", join("l.parquet", "r.csv", "--on user=k"));
  }

  @Test
  void oneFileHasTheRowGroupsOfAllTasksWithTrueStatistics() throws Exception {
    duck.run(
        "COPY (SELECT i AS k, (i % 7 - 3)::DOUBLE AS f, 'é' || i % 3 AS s, nullif(i % 2, 0)::UBIGINT * 18446744073709551615 AS u FROM range(10000) r(i)) TO '~/l.parquet' (ROW_GROUP_SIZE 2048)");

    assertOutput("", join("l.parquet", "--split-size 1 -o ~/out.parquet"));

    assertEquals(
        List.of("0|9999|5"),
        duck.rows(
            "SELECT min(k), max(k), (SELECT num_row_groups FROM parquet_file_metadata('~/out.parquet')) FROM read_parquet('~/out.parquet', file_row_number = true) WHERE k = file_row_number"));
    assertEquals(
        List.of(
            "k|2048|4095|0|false",
            "f|-3.0|3.0|0|true",
            "s|é0|é2|0|true",
            "u|18446744073709551615|18446744073709551615|1024|true",
            "name|null|null|2048|false"),
        duck.rows(
            "SELECT path_in_schema, stats_min_value, stats_max_value, stats_null_count, encodings LIKE '%DICTIONARY%' FROM parquet_metadata('~/out.parquet') WHERE row_group_id = 1 ORDER BY column_id"));
  }

  @Test
  void aDictionaryThatOutgrowsItsLimitGivesWayToPlainPages() throws Exception {
    parquet(
        "l.parquet",
        "SELECT 0 AS k, CASE WHEN i < 30000 THEN 'same' ELSE md5(i::VARCHAR) END AS s FROM range(300000) r(i)");

    assertOutput("", join("l.parquet", "--how anti -o ~/out.parquet"));

    assertEquals(List.of(), duck.differences("FROM '~/l.parquet'", "FROM '~/out.parquet'"));
  }

  @Test
  void anEmptyResultKeepsItsColumns() throws Exception {
    parquet("l.parquet", "SELECT 9 AS k, [1.5] AS a");

    assertOutput("", join("l.parquet", "--how inner -o ~/out.parquet"));

    assertEquals(duck.types("SELECT 9, [1.5], ''"), duck.types("FROM '~/out.parquet'"));
    assertOutput("k,a,name,name_right\n", join("out.parquet", ""));
  }

  @Test
  void aDamagedPageIsNamedUnlessItsColumnIsNotNeeded() throws Exception {
    shell.write("l.csv", "k,a\n1,a value to be damaged\n");
    assertOutput("", join("l.csv", "--how semi -o ~/l.parquet"));
    byte[] file = Files.readAllBytes(shell.path("l.parquet"));
    file[new String(file, ISO_8859_1).indexOf("damaged")]++;
    shell.write("l.parquet", file);

    assertFails(
        3,
        "l.parquet, row group 1, column \"a\": a page is cut off or damaged",
        join("l.parquet", ""));
    assertOutput("k,name\n1,one\n", join("l.parquet", "--select k,name"));
  }

  @Test
  void aFooterThatDamageEndsEarlyIsNoEmptyTable() throws Exception {
    parquet("l.parquet", "SELECT 1 AS k");
    byte[] whole = Files.readAllBytes(shell.path("l.parquet"));
    long start =
        Footer.read(
                (from, to) -> new ByteArrayInputStream(whole, (int) from, (int) (to - from)),
                whole.length,
                group -> {})
            .start();

    // A zero ends a struct. The schema and the count of rows are among the first bytes.
    for (int at = (int) start; at < start + 60; at++) {
      byte[] damaged = whole.clone();
      damaged[at] = 0;
      shell.write("l.parquet", damaged);
      Shell.Result result = join("l.parquet", "--select name");
      // A footer has no checksum, so damage may change a value. It must not lose the row.
      if (result.exit() == 0) {
        assertEquals(2, result.lines().size(), result.out());
      }
    }
  }

  @Test
  void aStringThatIsNoUtf8IsBadData() throws Exception {
    duck.run("COPY (SELECT 'cafe' AS k) TO '~/l.parquet' (COMPRESSION uncompressed)");
    shell.write(
        "l.parquet",
        Files.readString(shell.path("l.parquet"), ISO_8859_1)
            .replace("cafe", "caf\u00E9")
            .getBytes(ISO_8859_1));

    assertFails(3, "a string is not valid UTF-8", join("l.parquet", ""));
  }

  @Test
  void aFooterOrASchemaPastItsLimitIsRefused() throws Exception {
    try (SeekableByteChannel sparse =
        Files.newByteChannel(shell.write("big.parquet", "PAR1").path("big.parquet"), WRITE)) {
      sparse
          .position(200 << 20)
          .write(
              ByteBuffer.allocate(8)
                  .order(ByteOrder.LITTLE_ENDIAN)
                  .putInt(150 << 20)
                  .put("PAR1".getBytes(UTF_8))
                  .flip());
    }
    List<SchemaElement> deep =
        Stream.generate(() -> new SchemaElement("g").setNum_children(1)).limit(100_000).toList();
    try (OutputStream out = Files.newOutputStream(shell.path("deep.parquet"))) {
      out.write("PAR1".getBytes(UTF_8));
      Footer.write(deep, List.of(), 0, out);
    }

    assertFails(
        3,
        "big.parquet: its Parquet footer has 150 MiB, past the limit of 128 MiB",
        join("big.parquet", ""));
    assertFails(3, "deeper than the limit of 200 levels", join("deep.parquet", ""));
  }

  @ParameterizedTest
  @CsvSource({
    "-o ~/o.parquet.gz, compressed inside already",
    "-o ~/o.csv --output-format parquet, is named as csv"
  })
  void aNameThatContradictsItsFormatIsRefused(String options, String message) {
    assertFails(2, message, join("r.csv", options));
  }

  @Test
  void nullAndEmptyAreToldApartInTextOnlyOnRequest() throws Exception {
    parquet("l.parquet", "SELECT 1 AS k, '' AS a, NULL::VARCHAR AS b");
    shell.write("keys.csv", "k\n1\n");

    assertOutput("k,a,b\n1,,\n", join("l.parquet", "keys.csv", "--on k"));
    assertOutput("k,a,b\n1,\"\",\n", join("l.parquet", "keys.csv", "--on k --quote-empty"));
    assertOutput("k,a,b\n1,,NA\n", join("l.parquet", "keys.csv", "--on k --output-null NA"));
  }
}
