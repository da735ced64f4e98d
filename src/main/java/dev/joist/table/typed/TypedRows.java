package dev.joist.table.typed;

import dev.joist.kernel.row.Bytes;
import java.io.Closeable;
import java.io.IOException;

/**
 * The rows of one split, as a format's library decodes them. A failure of the storage is an {@link
 * UncheckedIOException}, and any other failure counts as damage.
 */
public interface TypedRows extends Closeable {
  /** Moves to the next row, and returns whether there is one. */
  boolean next() throws IOException;

  /**
   * Adds the current row's value of a top-level field, in the bytes of its {@link ColumnType}. The
   * fields of a row are asked for in order, each at most once.
   *
   * @return false, having added nothing, if the value is null
   */
  boolean add(int field, Bytes out) throws IOException;

  /** Returns the number of the split's first row in its file, from 1. It may have to be counted. */
  long firstRow() throws IOException;

  /** Returns what a message calls the part of the file that is being decoded. */
  String part();
}
