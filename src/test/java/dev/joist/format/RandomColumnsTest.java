package dev.joist.format;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A broadcast hands Parquet's columns and dictionaries on without making rows of them, except for
 * the batches that need rows. DuckDB says what must come out, and in which order.
 */
class RandomColumnsTest extends FormatExamples {
  private static final int ROWS = 9_000;

  /** Each row group has other dictionaries, and some columns outgrow theirs. */
  private static final Map<String, String> COLUMNS =
      new TreeMap<>(
          Map.of(
              "word", "['', 'a,b', 'é', repeat('x', 300), 'g' || i // 2048][(h % 5)::INT + 1]",
              "day", "DATE '2020-01-01' + (h % 40 + i // 2048)::INT",
              "price", "((h % 90) * 0.25)::DECIMAL(20,2)",
              "code", "CASE WHEN i % 4096 < 2048 THEN 'same' ELSE md5(h::VARCHAR) END",
              "flag", "h % 2 = 0",
              "list", "[(h % 3)::INT, NULL][:(h % 3)::INT]"));

  private List<String> createTables(Random random) throws SQLException {
    List<String> columns = new ArrayList<>();
    COLUMNS.forEach(
        (name, sql) -> {
          String h = "hash(i, " + random.nextInt() + ")";
          columns.add(
              "CASE WHEN (%s >> 40) %% 10 >= %d THEN %s END AS %s"
                  .formatted(h, random.nextInt(3) * 4, sql.replaceAll("\\bh\\b", h), name));
        });
    // Keys 0 and 1 are rare, so batches with a repeated key or a huge partner lie among the others.
    duck.run(
        "CREATE TABLE l AS SELECT i, nullif(hash(i, %d) %% 400, 9)::INT AS k, %s FROM range(%d) r(i)"
            .formatted(random.nextInt(), String.join(", ", columns), ROWS));
    duck.run(
        "CREATE TABLE r AS SELECT j, CASE WHEN j < 300 THEN j WHEN j > 300 THEN j + 200 ELSE 0 END::INT AS k,"
            + " CASE WHEN j = 1 THEN repeat('y', 140000) WHEN j % 7 > 0 THEN 'n' || j END AS name"
            + " FROM range(305) r(j)");
    duck.run("COPY l TO '~/l.parquet' (ROW_GROUP_SIZE 2048); COPY r TO '~/r.parquet'");
    List<String> names = new ArrayList<>(COLUMNS.keySet());
    names.addAll(List.of("i", "k", "j", "name"));
    Collections.shuffle(names, random);
    return names;
  }

  @ParameterizedTest
  @CsvSource({
    "left, parquet, ''",
    "inner, parquet, ''",
    "full, parquet, --split-size 1",
    "right, parquet, --drop-missing",
    "left, parquet, --first-match",
    "left, parquet, --left-unmatched ~/open.parquet",
    "left, jsonl, ''",
    "full, jsonl, --split-size 1"
  })
  void everyValueKeepsItsRowAndEveryRowItsPlace(String how, String format, String options)
      throws Exception {
    String names = String.join(",", createTables(new Random((how + format + options).hashCode())));

    assertOutput(
        "",
        join(
            "l.parquet",
            "r.parquet",
            "--on k --strategy broadcast --how %s --select %s -o ~/out.%s %s"
                .formatted(how, names, format, options)
                .strip()));

    duck.run(
        "CREATE TABLE expected AS SELECT %s FROM l %s JOIN (FROM r WHERE %s) USING (k) ORDER BY i NULLS LAST, j"
            .formatted(names, how, options.equals("--first-match") ? "j <> 300" : "true"));
    duck.run(
        "CREATE TABLE actual AS FROM expected LIMIT 0; COPY actual FROM '~/out." + format + "'");
    assertThat(duck.rows("SELECT i FROM actual").size(), greaterThan(ROWS / 2));
    assertEquals(
        List.of(),
        duck.differences("SELECT rowid, * FROM expected", "SELECT rowid, * FROM actual"));
  }

  @Test
  void aDictionaryServesOneRowGroupOfTheOutputAfterAnother() throws Exception {
    duck.run(
        "COPY (SELECT 1 AS k, 'v' || (i // 1000 % 150) AS s FROM range(300000) r(i)) TO '~/l.parquet' (ROW_GROUP_SIZE 300000)");

    assertOutput("", join("l.parquet", "--strategy broadcast -o ~/out.parquet"));

    assertEquals(
        List.of("300000|3"),
        duck.rows(
            "SELECT count(*), (SELECT num_row_groups FROM parquet_file_metadata('~/out.parquet')) FROM read_parquet('~/out.parquet', file_row_number = true) WHERE s = 'v' || (file_row_number // 1000 % 150)"));
  }
}
