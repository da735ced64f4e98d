package dev.joist.source.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.job.Input;
import dev.joist.kernel.type.ColumnType;
import dev.joist.source.TextTable;
import dev.joist.source.database.spool.DatabaseColumn;
import dev.joist.source.database.spool.SpoolWriter;
import dev.joist.source.spi.Source;
import dev.joist.storage.LocationResolver;
import dev.joist.table.Split;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CopyReaderTest {
  private static final Map<String, ColumnType> TYPES =
      Map.of(
          "int16", new ColumnType.Int(16, true),
          "uint64", new ColumnType.Int(64, false),
          "decimal", new ColumnType.Decimal(20, 2),
          "numeric", DatabaseColumn.exactNumber(0, 0),
          "float", new ColumnType.Floating(32),
          "date", ColumnType.Simple.DATE,
          "time", new ColumnType.Time(6, false),
          "instant", new ColumnType.Timestamp(6, true),
          "texts", new ColumnType.ListOf(ColumnType.Simple.TEXT, false));

  @TempDir Path folder;

  private Source copy(List<ColumnType> types, List<String> lines) throws IOException, SQLException {
    Fetch fetch =
        new Fetch(
            new Relation.Table("t", "t"),
            types.stream().map(type -> new DatabaseColumn("c", type, false)).toList(),
            IntStream.range(0, types.size()).boxed().toList(),
            LocationResolver.local(folder.toString()));
    try (SpoolWriter out = fetch.newWriter()) {
      CopyReader reader = new CopyReader(out, types.size());
      for (String line : lines) {
        reader.add((line + "\n").getBytes(UTF_8));
      }
      return FetchedSource.of(Input.of("t"), "t", fetch, out.finish(), List.of());
    }
  }

  private static List<List<String>> rows(Source source) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    new TextTable(source).forEach(rows::add);
    return rows;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int16   | -32768                        | -32768
          uint64  | 18446744073709551615          | 18446744073709551615
          decimal | -0.05                         | -0.05
          decimal | 999999999999999999.99         | 999999999999999999.99
          decimal | 7                             | 7.00
          numeric | 1.500                         | 1.500
          float   | 1.2345678                     | 1.2345678
          float   | -Infinity                     | -Infinity
          date    | 2024-02-29                    | 2024-02-29
          date    | 0001-12-31 BC                 | 0000-12-31
          date    | -infinity                     | -infinity
          time    | 01:02:03.005                  | 01:02:03.005
          instant | 1969-12-31 23:59:59.000001+00 | 1969-12-31T23:59:59.000001Z
          instant | 0044-03-15 12:00:00+00 BC     | -0043-03-15T12:00:00Z
          instant | infinity                      | infinity
          texts   | {a,NULL,"NULL","",",\\\\""}   | ["a",null,"NULL","",",\\""]
          """)
  void aValueKeepsItsType(String type, String sent, String written)
      throws IOException, SQLException {
    Source source = copy(List.of(TYPES.get(type)), List.of(sent));

    assertEquals(List.of(List.of(written)), rows(source));
    assertEquals(TYPES.get(type).describe(), source.schema().types().get(0).describe());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int16   | 1          | 32768
          uint64  | 1          | -1
          decimal | 1.50       | NaN
          decimal | 1.50       | 1.505
          decimal | 1.50       | 1000000000000000000.00
          numeric | 1.5        | -Infinity
          date    | 2026-03-01 | 0000-00-00
          date    | 2026-03-01 | 2026-02-29
          time    | 09:30:00   | 24:00:00
          time    | 09:30:00   | -00:00:01
          time    | 09:30:00   | 09:30:00.0000001
          instant | infinity   | 294276-01-01 00:00:00+00
          instant | infinity   | 2026-03-01 09:30:00+01
          texts   | \\N        | {{a},{b}}
          texts   | \\N        | [0:0]={a}
          """)
  void aValueThatItsTypeCannotHoldMakesItsColumnText(String type, String fit, String misfit)
      throws IOException, SQLException {
    Source source = copy(List.of(TYPES.get(type)), List.of(fit, misfit));

    assertEquals(List.of(List.of(fit.replace("\\N", "")), List.of(misfit)), rows(source));
    assertEquals(List.of(ColumnType.Simple.TEXT), source.schema().types());
    assertEquals(
        List.of("the column \"c\" is read as text, since its type cannot hold \"" + misfit + "\"."),
        source.notes());
  }

  @Test
  void escapesAreUndoneInRowsOfManyFrames() throws IOException, SQLException {
    String tail = "é".repeat(200);
    Source source =
        copy(
            Collections.nCopies(4, ColumnType.Simple.TEXT),
            IntStream.range(0, 1_000)
                .mapToObj(row -> "a\\tb\\n\\r\\b\\f\\v\\\\\t\\N\t" + row + "\t\\\\N" + tail)
                .toList());

    assertEquals(
        IntStream.range(0, 1_000)
            .mapToObj(row -> List.of("a\tb\n\r\b\f\013\\", "", "" + row, "\\N" + tail))
            .toList(),
        rows(source));
    List<Split> splits = source.parts().get(0).splits(1);
    assertTrue(splits.size() > 1);
    assertEquals(source.size().dataBytes(), splits.stream().mapToLong(Split::dataBytes).sum());
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "a\tb\tc"})
  void aRowOfAnotherWidthIsAnError(String line) {
    assertThrows(
        SQLException.class,
        () -> copy(Collections.nCopies(2, ColumnType.Simple.TEXT), List.of(line)));
  }
}
