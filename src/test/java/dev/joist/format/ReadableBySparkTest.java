package dev.joist.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Pins what Spark 3.5 and 4.0 refuse a whole file for, so that no test needs Spark SQL. */
class ReadableBySparkTest extends FormatExamples {
  private List<String> schema(String columns) throws Exception {
    return duck.rows(
        "SELECT " + columns + " FROM parquet_schema('~/out.parquet') WHERE type IS NOT NULL");
  }

  @Test
  void noTwoNamesDifferOnlyInCase() throws Exception {
    shell.write("l.csv", "k,Name,NAME_2\n1,a,b\n");

    assertOutput("", join("l.csv", "-o ~/out.parquet"));
    assertEquals(List.of("k", "Name", "NAME_2", "name_3"), schema("name"));
    assertEquals(List.of("1|a|b|one"), duck.rows("FROM '~/out.parquet'"));
  }

  @Test
  void norDoTwoMembersOfAStruct() throws Exception {
    parquet("l/a.parquet", "SELECT 1 AS k, {id: 1} AS s");
    parquet("l/b.parquet", "SELECT 2 AS k, {ID: 2} AS s");

    assertOutput("", join("l", "--select s -o ~/out.parquet"));
    assertEquals(List.of("id", "ID_2"), schema("name"));
  }

  @Test
  void theFooterStatesTheCalendarAsAVersionOfSpark() throws Exception {
    parquet("l.parquet", "SELECT DATE '0001-01-01' AS k");

    assertOutput("", join("l.parquet", "--how anti -o ~/out.parquet"));
    assertEquals(
        List.of("org.apache.spark.version|3.1.0"),
        duck.rows("SELECT key, value FROM parquet_kv_metadata('~/out.parquet')"));
    assertOutput("k\n0001-01-01\n", join("out.parquet", "--how anti"));
  }

  @Test
  void wideningMakesNoDecimalOfMoreThan38Digits() throws Exception {
    String whole = "9".repeat(38);
    parquet("l/a.parquet", "SELECT '" + whole + "'::DECIMAL(38,0) AS k, [k] AS v");
    parquet("l/b.parquet", "SELECT 1.5::DECIMAL(38,2) AS k, [k] AS v");
    parquet("l/c.parquet", "SELECT 7 AS k, [k] AS v");
    parquet("r.parquet", "SELECT 1.5::DOUBLE AS k, 'x' AS b");

    assertOutput("", join("l", "r.parquet", "--on k -o ~/out.parquet"));
    assertEquals(List.of("UTF8", "UTF8", "UTF8"), schema("converted_type"));
    assertEquals(
        List.of(whole + "|[" + whole + "]|null", "1.50|[1.50]|x", "7|[7]|null"),
        duck.rows("FROM '~/out.parquet'"));
  }

  @Test
  void aTimeWithNoZoneHasTheOldAnnotationToo() throws Exception {
    parquet("l.parquet", "SELECT TIMESTAMP '2024-01-31 09:30' AS k, TIME '09:30' AS t");

    assertOutput("", join("l.parquet", "--how anti -o ~/out.parquet"));
    assertEquals(List.of("TIMESTAMP_MICROS", "TIME_MICROS"), schema("converted_type"));
    assertEquals(List.of("TIMESTAMP", "TIME"), duck.types("FROM '~/out.parquet'"));
  }
}
