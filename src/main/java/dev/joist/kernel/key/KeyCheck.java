package dev.joist.kernel.key;

import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Validates the values of one key column. A check poses as the encoder of an empty cell, because
 * cells are encoded where a row is first read. A bad value is therefore reported with its file and
 * line, even if only a later join uses it as a key. Thread-safe.
 */
public interface KeyCheck extends CellEncoder {
  /** Throws {@link BadValueException} for a value that can be no key. */
  void check(int origin, byte[] bytes, int from, int to);

  @Override
  default boolean mayRefuse() {
    return true;
  }

  @Override
  default void write(ColumnVector[] columns, int row, Bytes out) {
    ColumnVector column = columns[0];
    check(column.origin(), column.bytes(), column.start(row), column.end(row));
  }

  @Override
  default byte[] constant(@Nullable String value) {
    return new byte[0];
  }
}
