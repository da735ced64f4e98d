package dev.joist.kernel.row;

import java.io.IOException;

/**
 * An output that takes {@link PrefixedCellEncoder}'s rows, but can also take columns directly,
 * which saves encoding and decoding them.
 */
public interface ColumnSink {
  /**
   * Appends the rows whose bits are set in {@code rows}. The vectors are valid only during the
   * call.
   */
  void append(ColumnVector[] columns, long rows) throws IOException;
}
