package dev.joist.kernel.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * The one value that is the key of a later join, as it is, so that a reader can point at it. An
 * absent value is empty, which makes the key just as missing.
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
