package dev.joist.patch;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Conversion;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of values that are set one by one, and then encoded for a template. For one thread. */
final class MadeRow implements VectorEncoder.Refusals {
  final ColumnVector[] values;
  private final VectorEncoder encoder;
  private @Nullable Row row;

  MadeRow(RowLayout layout, List<ColumnType> types) {
    values = types.stream().map(type -> new ColumnVector(0, 1)).toArray(ColumnVector[]::new);
    encoder = VectorEncoder.withoutKey(layout, values, types);
  }

  /** Points a value at the one whose length, or the mark of a null, stands at an index. */
  static void point(ColumnVector value, byte[] bytes, int at) {
    value.pointInto(bytes);
    if (Bytes.isNull(bytes, at)) {
      value.setNulls(1);
    } else {
      value.set(0, Span.content(bytes, at));
    }
  }

  /** Sets a value to what a conversion makes of some bytes. */
  static void convert(ColumnVector value, Conversion conversion, byte[] bytes, long span) {
    conversion.apply(bytes, Span.start(span), Span.end(span), value.clear());
    value.set(0, 0, value.buffer().size());
  }

  static void setNull(ColumnVector value) {
    value.clear();
    value.setNulls(1);
  }

  /** Returns the row, which is valid until the next call. */
  Row encode() throws IOException {
    encoder.encode(1, 0, null, rows -> row = rows.row(0), this);
    return requireNonNull(row);
  }

  @Override
  public void refuse(int refused, BadValueException bad) {
    throw bad;
  }
}
