package dev.joist.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.joist.cli.Shell;
import dev.joist.expr.RandomExpressions.Sort;
import dev.joist.format.DuckDb;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds random expressions to DuckDB, on typed columns and on text. */
class RandomExpressionTest {
  private static final int EXPRESSIONS = 700;
  private static final Map<String, String> TYPES =
      Map.of(
          "i",
          "integer",
          "j",
          "integer",
          "a",
          "decimal(9,2)",
          "b",
          "decimal(6,3)",
          "f",
          "float",
          "p",
          "boolean",
          "d",
          "date",
          "ts",
          "timestamp");

  @TempDir Path folder;

  private static String table() {
    return """
        CREATE TABLE t AS SELECT k, nullif(hash(k, 1) % 9, 8)::BIGINT - 3 AS i, (hash(k, 2) % 40)::BIGINT - 20 AS j,
          CASE WHEN k % 7 > 0 THEN ((hash(k, 3) % 4000)::INT - 2000) * 0.05 END::DECIMAL(9,2) AS a,
          (((hash(k, 4) % 50)::INT - 25) * 0.125)::DECIMAL(6,3) AS b,
          CASE WHEN k % 11 > 0 THEN ((hash(k, 5) % 64)::INT - 32) / 8 END::DOUBLE AS f,
          ['a', 'ab', 'Éa b', ' aab ', 'c%b_', NULL, '𝄞ba', 'ABba'][1 + (hash(k, 6) % 8)::INT] AS s,
          ['a', '%b', 'b', '_a%', NULL][1 + (hash(k, 7) % 5)::INT] AS t, [true, false, NULL][1 + k % 3] AS p,
          CASE WHEN k % 9 > 0 THEN DATE '2023-12-20' + (hash(k, 8) % 120)::INT END AS d,
          CASE WHEN k % 10 > 0 THEN TIMESTAMP '2023-12-25' + to_minutes((hash(k, 9) % 2000)::INT * 45) + to_seconds(k % 2 * 30.25) END AS ts,
          ['10.0.0.0/8', '2001:db8::/48'][1 + k % 2] AS n
        FROM range(150) r(k)""";
  }

  private static String forDuck(String drawn) {
    return drawn.replaceAll("<<.*?\\|(.*?)>>", "$1").replaceAll("\\{(\\w+)}", "$1");
  }

  /** As text, a column needs an operation that says what it is, since two texts compare as text. */
  private static String forJoist(String drawn, boolean asText) {
    String own = drawn.replaceAll("<<(.*?)\\|.*?>>", "$1");
    if (asText) {
      own = own.replaceAll("\\{([ab])}", "($1 * 1)").replace("{p}", "(p and true)");
      for (String column : List.of("i", "j", "f", "d", "ts")) {
        own = own.replace("{" + column + "}", "cast(" + column + " as " + TYPES.get(column) + ")");
      }
    }
    return own.replaceAll("\\{(\\w+)}", "$1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "declared", "text"})
  void everyOperatorAndFunctionAgreesWithDuckDb(String reading) throws Exception {
    RandomExpressions random = new RandomExpressions(reading.length());
    List<String> drawn =
        IntStream.range(0, EXPRESSIONS)
            .mapToObj(
                number -> random.draw(Sort.values()[number % Sort.values().length], 1 + number % 4))
            .collect(Collectors.toCollection(ArrayList::new));
    random.unused().stream()
        .sorted()
        .forEach(
            form ->
                drawn.add(
                    form.replace("$X", "$INT")
                        .replace("$O", "$INT")
                        .replace("$INT", "{i}")
                        .replace("$DEC", "{a}")
                        .replace("$FLO", "{f}")
                        .replace("$TEX", "{s}")
                        .replace("$BOO", "{p}")
                        .replace("$DAT", "{d}")
                        .replace("$TIM", "{ts}")));
    try (DuckDb duck = new DuckDb(folder)) {
      duck.run(
          table()
              + "; COPY t TO '~/t.parquet'; COPY t TO '~/t.csv'; COPY (SELECT k FROM t) TO '~/k.csv'");
      List<String> options = new ArrayList<>();
      TYPES.forEach(
          (column, type) ->
              options.addAll(
                  reading.equals("declared") ? List.of("--type", column + "=" + type) : List.of()));
      for (int number = 0; number < drawn.size(); number++) {
        options.addAll(
            List.of(
                number % 2 == 0 ? "--add" : "--left-add",
                "e" + number + " = " + forJoist(drawn.get(number), reading.equals("text"))));
      }

      Shell.Result result =
          new Shell(folder)
              .run(
                  "join ~/t.%s ~/k.csv --on k -o ~/out.parquet"
                      .formatted(reading.equals("parquet") ? "parquet" : "csv"),
                  options.toArray(String[]::new));

      assertEquals(0, result.exit(), result.err());
      duck.run("CREATE TABLE ours AS FROM '~/out.parquet'");
      List<String> wrong = new ArrayList<>();
      for (int number = 0; number < drawn.size(); number++) {
        String sql = forDuck(drawn.get(number));
        duck.rows(
                "SELECT k, theirs, e%d FROM (SELECT k, %s AS theirs FROM t) JOIN ours USING (k) WHERE theirs IS DISTINCT FROM e%1$d LIMIT 1"
                    .formatted(number, sql))
            .forEach(row -> wrong.add(sql + " gives " + row));
      }
      assertEquals(
          "",
          wrong.stream()
              .sorted(Comparator.comparingInt(String::length))
              .limit(5)
              .collect(Collectors.joining("\n")));
    }
  }

  /**
   * DuckDB divides as floats, so BigDecimal is the oracle for quotients and for what a long cannot
   * hold.
   */
  @Test
  void exactArithmeticNeverOverflows() throws IOException {
    Random random = new Random(5);
    List<BigDecimal> numbers =
        new ArrayList<>(
            Stream.of(
                    "9223372036854775807",
                    "-9223372036854775808",
                    "0.000000000000000001",
                    "999999999999999999",
                    "-4611686018427387904")
                .map(BigDecimal::new)
                .toList());
    random
        .ints(60, 2, 70)
        .forEach(
            bits ->
                numbers.add(
                    new BigDecimal(
                        new BigInteger(bits, random)
                            .setBit(0)
                            .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1)),
                        random.nextInt(20))));
    StringBuilder rows = new StringBuilder("k,a,b\n");
    List<String> expected = new ArrayList<>(List.of("s,d,p,q,m,r,c"));
    for (BigDecimal a : numbers) {
      for (BigDecimal b : numbers) {
        rows.append("1,")
            .append(a.toPlainString())
            .append(',')
            .append(b.toPlainString())
            .append('\n');
        expected.add(
            Stream.of(
                        a.add(b),
                        a.subtract(b),
                        a.multiply(b),
                        a.divide(b, 18, RoundingMode.HALF_UP).stripTrailingZeros(),
                        a.remainder(b).setScale(Math.max(a.scale(), b.scale())),
                        a.setScale(3, RoundingMode.HALF_UP))
                    .map(BigDecimal::toPlainString)
                    .collect(Collectors.joining(","))
                + ","
                + (a.compareTo(b) < 0));
      }
    }

    Shell.Result result =
        new Shell(folder)
            .join(
                rows.toString(),
                "k\n1\n",
                "--on k --select s,d,p,q,m,r,c --add s=a+b --add d=a-b --add p=a*b --add q=a/b --add m=a%b --add r=round(a,3) --add c=a<b");

    assertIterableEquals(expected, result.lines(), result.err());
  }
}
