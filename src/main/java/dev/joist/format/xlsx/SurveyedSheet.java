package dev.joist.format.xlsx;

import dev.joist.job.BadDataException;
import dev.joist.table.Measure;
import dev.joist.table.Sheet;
import dev.joist.table.TableSchema;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table that has been read once, to refuse what a sheet cannot hold and to settle each column's
 * type and width.
 */
final class SurveyedSheet {
  private static final int MAX_CELL_CHARS = 32_767;

  /** The check for numbers with two spellings may use the heap divided by this. */
  private static final int HEAP_SHARES = 8;

  private final String name;
  private final Sheet table;
  private final TableSchema schema;
  private final boolean hasHeader;
  private final List<SheetColumn> columns = new ArrayList<>();
  private int rows;

  /**
   * Reads a table.
   *
   * @param name what to call it in messages
   */
  SurveyedSheet(String name, Sheet table, boolean hasHeader) throws IOException {
    this.name = name;
    this.table = table;
    this.hasHeader = hasHeader;
    schema = table.schema();
    rows = hasHeader ? 1 : 0;
    for (int place = 0; place < schema.width(); place++) {
      columns.add(new SheetColumn(reading(place)));
      if (hasHeader) {
        checkLength(schema.names().get(place), place, 1);
        columns.get(place).addHeader(schema.names().get(place));
      }
    }
    table.rows().forEach(this::survey);
    keepCodesApart();
    checkSize();
  }

  Sheet table() {
    return table;
  }

  /** Returns its first row, which is empty if it has no header. */
  List<String> header() {
    return hasHeader ? schema.names() : List.of();
  }

  List<SheetColumn> columns() {
    return columns;
  }

  CellAddress lastCell() {
    return new CellAddress(columns.size() - 1, Math.max(1, rows));
  }

  static void checkRow(String name, long row) {
    if (row > CellAddress.MAX_ROWS) {
      throw new BadDataException(
          name
              + " would have more than the "
              + Phrases.count(CellAddress.MAX_ROWS, "row")
              + " that a sheet holds, with its header. Write CSV or Parquet instead.");
    }
  }

  private void survey(@Nullable String[] values) {
    checkRow(name, ++rows);
    for (int place = 0; place < values.length; place++) {
      String stored = values[place];
      if (stored != null) {
        checkLength(columns.get(place).text(stored), place, rows);
        columns.get(place).add(stored);
      }
    }
    checkSize();
  }

  /** Turns a column into text if two of its different values would become the same number. */
  private void keepCodesApart() throws IOException {
    int[] doubtful =
        IntStream.range(0, columns.size())
            .filter(place -> columns.get(place).mayLoseCodes())
            .toArray();
    long atOnce =
        Math.max(
            1, Runtime.getRuntime().maxMemory() / HEAP_SHARES / Long.BYTES / Math.max(1, rows));
    for (int next = 0; next < doubtful.length; ) {
      Map<Integer, NumberSpellings> some = new HashMap<>();
      while (next < doubtful.length && some.size() < atOnce) {
        some.put(doubtful[next++], new NumberSpellings(rows));
      }
      table.rows().forEach(values -> addSpellings(values, some));
      some.forEach(
          (place, spellings) -> {
            if (spellings.hasTwoForOneNumber()) {
              columns.get(place).makeText();
            }
          });
    }
  }

  private ValueReading reading(int place) {
    Measure measure = schema.measures().get(place);
    if (measure == null) {
      return new PlainValues(schema.types().get(place));
    }
    return switch (measure.kind()) {
      case AMOUNT, TIME_OR_AMOUNT -> new MeasuredValues(measure);
      case TEXT_WITH_DECIMAL_COMMA -> new DecimalCommaValues();
    };
  }

  private void checkSize() {
    if (columns.stream().mapToLong(SheetColumn::bytes).sum() > SheetWriter.MAX_BYTES) {
      throw new BadDataException(
          "%s would unpack to more than the limit of %s, and Excel would call it damaged. Choose fewer columns with --keep or --select, or write CSV or Parquet."
              .formatted(name, Phrases.size(SheetWriter.MAX_BYTES)));
    }
  }

  private void checkLength(String value, int column, int row) {
    if (value.length() > MAX_CELL_CHARS) {
      throw new BadDataException(
          "%s, cell %s: the value %s of column %s has more than the %s that a cell holds. Leave the column out with --keep or --select, or write CSV or Parquet."
              .formatted(
                  name,
                  new CellAddress(column, row),
                  Phrases.quoted(value),
                  Phrases.quoted(schema.names().get(column)),
                  Phrases.count(MAX_CELL_CHARS, "character")));
    }
  }

  private void addSpellings(@Nullable String[] values, Map<Integer, NumberSpellings> some) {
    for (Map.Entry<Integer, NumberSpellings> column : some.entrySet()) {
      String stored = values[column.getKey()];
      String value = stored == null ? "" : columns.get(column.getKey()).text(stored);
      if (!value.isEmpty()) {
        column.getValue().add(value);
      }
    }
  }
}
