package dev.joist.table;

import dev.joist.kernel.row.Bytes;
import dev.joist.storage.Location;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A table whose rows can be read any number of times, to be written as a sheet.
 *
 * @param name what its tab says
 * @param schema its columns
 * @param rows their values, as a workbook's {@link TableSink#cells} stored them
 */
public record Sheet(String name, TableSchema schema, Rows rows) {
  /** The rows of a sheet. */
  public interface Rows {
    /** Passes on each row. Its array is valid only during the call. */
    void forEach(IOConsumer<@Nullable String[]> action) throws IOException;
  }

  /**
   * Reads the stored values of one row into part of an array, and returns the index of the next
   * row.
   */
  public static int read(byte[] bytes, int from, @Nullable String[] values, int first, int count) {
    int at = from;
    for (int column = first; column < first + count; column++) {
      values[column] = Bytes.nullableText(bytes, at);
      at = Bytes.skipNullable(bytes, at, 1);
    }
    return at;
  }

  /** Returns the rows of so many columns that a workbook's sink has stored in some fragments. */
  public static Rows stored(List<Fragment> ordered, Location folder, int width) {
    return action -> {
      @Nullable String[] values = new String[width];
      Bytes batch = new Bytes();
      for (Fragment fragment : ordered) {
        try (BlobReader reader = new BlobReader(folder)) {
          for (Frames frames = new Frames(reader, List.of(fragment.blob())); frames.hasNext(); ) {
            batch.clear();
            frames.next().get(0).appendTo(batch);
            for (int at = 0; at < batch.size(); ) {
              at = read(batch.array(), at, values, 0, width);
              action.accept(values);
            }
          }
        }
      }
    };
  }
}
