package dev.joist.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.type.ColumnType.Timestamp;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.value.Conversion;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InfinityTest extends FormatExamples {
  private static final String BOTH = "FROM (VALUES ('-infinity'), ('infinity')) t(v)";

  @ParameterizedTest
  @ValueSource(strings = {"DATE", "TIMESTAMP", "TIMESTAMP_NS", "TIMESTAMPTZ"})
  void infinityHasOneTextAndMatchesItselfInAnyType(String type) throws Exception {
    parquet("l.parquet", "SELECT v::" + type + " AS k " + BOTH);
    parquet("r.parquet", "SELECT v::TIMESTAMP AS k, v AS b " + BOTH);

    assertOutput(
        "k,b\n-infinity,-infinity\ninfinity,infinity\n",
        join("l.parquet", "r.parquet", "--on k --time-zone Asia/Tokyo"));
  }

  @Test
  void aFinerUnitKeepsItInParquet() throws Exception {
    parquet("l/a.parquet", "SELECT 1 AS k, v::DATE AS t " + BOTH);
    parquet("l/b.parquet", "SELECT 1 AS k, v::TIMESTAMP AS t " + BOTH);
    parquet("l/c.parquet", "SELECT 1 AS k, TIMESTAMP_NS '2024-01-31' AS t");

    assertOutput("", join("l", "-o ~/out.parquet"));
    assertEquals(
        List.of("-infinity", "infinity", "-infinity", "infinity", "2024-01-31 00:00:00"),
        duck.rows("SELECT t FROM '~/out.parquet'"));
  }

  @ParameterizedTest
  @CsvSource({"-1, -infinity", "1, infinity"})
  void theLimitsThatPostgresWritesAreInfiniteInEveryUnit(int sign, String text) {
    Bytes date = new Bytes();
    date.addInt(sign < 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE);
    Bytes time = new Bytes();
    time.addLong(sign < 0 ? Long.MIN_VALUE : Long.MAX_VALUE);

    assertEquals(text, widened(date, Simple.DATE, Simple.DATE));
    for (ColumnType wide : List.of(new Timestamp(3, false), Simple.INT96)) {
      assertEquals(text, widened(date, Simple.DATE, wide));
      assertEquals(text, widened(time, new Timestamp(3, false), wide));
    }
  }

  private static String widened(Bytes value, ColumnType type, ColumnType wide) {
    Bytes text = new Bytes();
    Conversion.of(type, ValueForm.of(ValueForm.Style.TEXT, wide))
        .apply(value.array(), 0, value.size(), text);
    return new String(text.toArray(), StandardCharsets.UTF_8);
  }
}
