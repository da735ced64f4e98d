package dev.joist.kernel.row;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a cell that has no columns, and is filled only after its row has been read.
 *
 * @param purpose what it will hold, which tells it from other such cells
 */
public record EmptyCellEncoder(String purpose) implements CellEncoder {
  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {}

  @Override
  public void write(ColumnVector[] columns, int rows, Bytes out, long[] spans) {
    Arrays.fill(spans, 0);
  }

  @Override
  public byte[] constant(@Nullable String value) {
    return new byte[0];
  }
}
