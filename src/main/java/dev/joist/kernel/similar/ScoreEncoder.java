package dev.joist.kernel.similar;

import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.Decimals;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a right row's cell for its score. As the row is read that is null, which is what a pass
 * of another kind then writes.
 *
 * @param column the encoder of the output's column
 * @param form in which that takes it
 */
public record ScoreEncoder(CellEncoder column, ValueForm form) implements CellEncoder {
  public static final ColumnType.Decimal TYPE = new ColumnType.Decimal(4, 3);

  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    out.add(column.constant(null));
  }

  /** Adds a score, which is in thousandths. */
  public void write(int score, Bytes out) {
    Bytes typed = new Bytes();
    Decimals.add(score, TYPE.bytes(), typed);
    ColumnVector value = new ColumnVector(BinaryCellEncoder.MADE, 1);
    Conversion.of(TYPE, form).apply(typed.array(), 0, typed.size(), value.buffer());
    value.set(0, 0, value.buffer().size());
    column.write(new ColumnVector[] {value}, 0, out);
  }

  @Override
  public byte[] constant(@Nullable String value) {
    return column.constant(value);
  }
}
