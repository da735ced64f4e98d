package dev.joist.kernel.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * Writes the single key value of a later join with no framing, so that the reader can point at it
 * without copying. A null is written as empty, which is a missing key too.
 *
 * @param origin the {@link Fields#origin} of every such value
 */
public record ValueCellEncoder(int origin) implements CellEncoder {

  @Override
  public byte[] constant(@Nullable String value) {
    return value == null ? new byte[0] : value.getBytes(UTF_8);
  }

  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    out.add(columns[0].bytes(), columns[0].start(row), columns[0].end(row));
  }
}
