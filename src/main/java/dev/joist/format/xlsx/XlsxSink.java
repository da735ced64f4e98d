package dev.joist.format.xlsx;

import dev.joist.job.BadDataException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.storage.Location;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.FrameWriter;
import dev.joist.table.Measure;
import dev.joist.table.TableSchema;
import dev.joist.table.TableSink;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An output of one sheet. Tasks store their rows as texts. The driver reads those once to refuse
 * what a sheet cannot hold and to settle each column's type and width, and again to write.
 *
 * @param name what to call it in messages
 * @param schema its columns
 * @param header whether their names are its first row
 * @param cells how values are stored
 */
record XlsxSink(String name, TableSchema schema, boolean header, CellEncoder cells)
    implements TableSink {
  private static final int MAX_CELL_CHARS = 32_767;

  /** The check for numbers with two spellings may use the heap divided by this. */
  private static final int HEAP_SHARES = 8;

  /** Takes a row's stored values, of which any may be null, and its number in the sheet. */
  private interface RowVisitor {
    void visit(@Nullable String[] values, int row) throws IOException;
  }

  @Override
  public FragmentWriter open(Location folder) {
    FragmentWriter frames = new FrameWriter(folder);
    return new FragmentWriter() {
      private long rows;

      @Override
      public void append(Bytes batch) throws IOException {
        for (int at = 0;
            at < batch.size();
            at = Bytes.skipNullable(batch.array(), at, schema.width())) {
          checkRow(++rows);
        }
        frames.append(batch);
      }

      @Override
      public Fragment finish() throws IOException {
        return frames.finish();
      }

      @Override
      public void close() throws IOException {
        frames.close();
      }
    };
  }

  private void checkRow(long row) {
    if (row > CellAddress.MAX_ROWS) {
      throw new BadDataException(
          name
              + " would have more than the "
              + Phrases.count(CellAddress.MAX_ROWS, "row")
              + " that a sheet holds, with its header. Write CSV or Parquet instead.");
    }
  }

  @Override
  public String partExtension() {
    return ".xlsx";
  }

  @Override
  public void assemble(
      List<Fragment> ordered, Location folder, WritableByteChannel out, Consumer<Fragment> used)
      throws IOException {
    List<SheetColumn> columns = newColumns();
    int rows = forEachRow(ordered, folder, (values, row) -> survey(values, row, columns));
    keepCodesApart(ordered, folder, columns, rows);
    checkSize(columns);
    SheetWriter sheet = new SheetWriter(Channels.newOutputStream(out), columns);
    sheet.begin(header ? schema.names() : List.of(), rows);
    forEachRow(ordered, folder, sheet::write);
    sheet.finish();
    ordered.forEach(used);
  }

  private List<SheetColumn> newColumns() {
    List<SheetColumn> columns = new ArrayList<>();
    for (int place = 0; place < schema.width(); place++) {
      SheetColumn column = new SheetColumn(reading(place));
      if (header) {
        checkLength(schema.names().get(place), place, 1);
        column.addHeader(schema.names().get(place));
      }
      columns.add(column);
    }
    return columns;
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

  private void survey(@Nullable String[] values, int row, List<SheetColumn> columns) {
    checkRow(row);
    for (int place = 0; place < values.length; place++) {
      String stored = values[place];
      if (stored != null) {
        checkLength(columns.get(place).text(stored), place, row);
        columns.get(place).add(stored);
      }
    }
    checkSize(columns);
  }

  private void checkSize(List<SheetColumn> columns) {
    if (columns.stream().mapToLong(SheetColumn::bytes).sum() > SheetWriter.MAX_BYTES) {
      throw new BadDataException(
          "%s would unpack to more than the limit of %s, and Excel would call it damaged. Choose fewer columns with --select, or write CSV or Parquet."
              .formatted(name, Phrases.size(SheetWriter.MAX_BYTES)));
    }
  }

  private void checkLength(String value, int column, int row) {
    if (value.length() > MAX_CELL_CHARS) {
      throw new BadDataException(
          "%s, cell %s: the value %s of column %s has more than the %s that a cell holds. Leave the column out with --select, or write CSV or Parquet."
              .formatted(
                  name,
                  new CellAddress(column, row),
                  Phrases.quoted(value),
                  Phrases.quoted(schema.names().get(column)),
                  Phrases.count(MAX_CELL_CHARS, "character")));
    }
  }

  /** Turns a column into text if two of its different values would become the same number. */
  private void keepCodesApart(
      List<Fragment> ordered, Location folder, List<SheetColumn> columns, int rows)
      throws IOException {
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
      forEachRow(ordered, folder, (values, row) -> addSpellings(values, columns, some));
      some.forEach(
          (place, spellings) -> {
            if (spellings.hasTwoForOneNumber()) {
              columns.get(place).makeText();
            }
          });
    }
  }

  private static void addSpellings(
      @Nullable String[] values, List<SheetColumn> columns, Map<Integer, NumberSpellings> some) {
    for (Map.Entry<Integer, NumberSpellings> column : some.entrySet()) {
      String stored = values[column.getKey()];
      String value = stored == null ? "" : columns.get(column.getKey()).text(stored);
      if (!value.isEmpty()) {
        column.getValue().add(value);
      }
    }
  }

  /** Returns how many rows there are, with the header. */
  private int forEachRow(List<Fragment> ordered, Location folder, RowVisitor visitor)
      throws IOException {
    int row = header ? 1 : 0;
    @Nullable String[] values = new String[schema.width()];
    Bytes batch = new Bytes();
    for (Fragment fragment : ordered) {
      try (BlobReader reader = new BlobReader(folder)) {
        for (Frames frames = new Frames(reader, List.of(fragment.blob())); frames.hasNext(); ) {
          batch.clear();
          frames.next().get(0).appendTo(batch);
          for (int at = 0; at < batch.size(); ) {
            for (int column = 0; column < values.length; column++) {
              values[column] = Bytes.nullableText(batch.array(), at);
              at = Bytes.skipNullable(batch.array(), at, 1);
            }
            visitor.visit(values, ++row);
          }
        }
      }
    }
    return row;
  }
}
