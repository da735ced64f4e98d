package dev.joist.patch;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the values of a change. Each has a length prefix or the mark of a null, and before that a
 * byte which is 1 if the change does not name its column at all.
 */
public record ChangeEncoder() implements CellEncoder {
  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    for (ColumnVector column : columns) {
      out.add((int) (column.absent() >>> row & 1));
      if (column.isNull(row)) {
        out.addNull();
      } else {
        out.addWithLength(column.bytes(), column.start(row), column.end(row));
      }
    }
  }

  /** Finds where each value of a cell has its prefix. */
  static void read(byte[] bytes, long cell, int[] into) {
    for (int value = 0, at = Span.start(cell); value < into.length; value++) {
      into[value] = at + 1;
      at = Bytes.skipNullable(bytes, at + 1, 1);
    }
  }

  static boolean isAbsent(byte[] bytes, int prefix) {
    return bytes[prefix - 1] != 0;
  }

  @Override
  public byte[] constant(@Nullable String value) {
    throw new IllegalStateException("A change is never the result of a join");
  }
}
