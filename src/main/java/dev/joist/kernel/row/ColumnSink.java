package dev.joist.kernel.row;

import java.io.IOException;

/** An output of {@link PrefixedCellEncoder}'s rows that would as soon have their columns. */
public interface ColumnSink {
  /** Takes a set of the rows of all its columns, which are valid only during the call. */
  void append(ColumnVector[] columns, long rows) throws IOException;
}
