package dev.joist.format.xlsx;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.BadDataException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.type.ValueForm;
import dev.joist.storage.Location;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.FrameWriter;
import dev.joist.table.TableSink;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An output of one sheet. Tasks store their rows as texts. The driver reads those twice: to refuse
 * what a sheet cannot hold and to measure the columns, and then to write.
 *
 * @param name what to call it in messages
 * @param names those of its columns
 * @param header whether they are its first row
 * @param cells how values are stored
 */
record XlsxSink(String name, List<String> names, boolean header, PrefixedCellEncoder cells)
    implements TableSink {
  private static final int MAX_CELL_CHARS = 32_767;

  /** Takes a row's values, of which any may be null, and its number in the sheet. */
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
            at = Bytes.skipNullable(batch.array(), at, names.size())) {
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
    int[] widths = new int[names.size()];
    int rows = forEachRow(ordered, folder, (values, row) -> measure(values, row, widths));
    SheetWriter sheet =
        new SheetWriter(
            Channels.newOutputStream(out),
            cells.forms().stream().map(ValueForm::type).toList(),
            header);
    sheet.begin(widths, rows);
    forEachRow(ordered, folder, sheet::write);
    sheet.finish();
    ordered.forEach(used);
  }

  private void measure(@Nullable String[] values, int row, int[] widths) {
    checkRow(row);
    for (int column = 0; column < widths.length; column++) {
      String value = requireNonNullElse(values[column], "");
      if (value.length() > MAX_CELL_CHARS) {
        throw new BadDataException(
            "%s, cell %s: the value %s of column %s has more than the %s that a cell holds. Leave the column out with --select, or write CSV or Parquet."
                .formatted(
                    name,
                    new CellAddress(column, row),
                    Phrases.quoted(value),
                    Phrases.quoted(names.get(column)),
                    Phrases.count(MAX_CELL_CHARS, "character")));
      }
      if (2 * value.length() > widths[column] && widths[column] < SheetWriter.MAX_WIDTH) {
        widths[column] = Math.max(widths[column], Phrases.width(value));
      }
    }
  }

  /** Visits the header too, and returns how many rows there are. */
  private int forEachRow(List<Fragment> ordered, Location folder, RowVisitor visitor)
      throws IOException {
    int row = 0;
    @Nullable String[] values = names.toArray(new String[0]);
    if (header) {
      visitor.visit(values, ++row);
    }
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
