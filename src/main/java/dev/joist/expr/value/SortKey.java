package dev.joist.expr.value;

import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.time.Duration;

/**
 * The bytes by which a value is put in order among others: the mark of its currency, and then a
 * {@link SortValue}.
 */
public final class SortKey {
  private SortKey() {}

  public static int currency(byte[] bytes, long key) {
    return Swar.getInt(bytes, Span.start(key));
  }

  /** Moves a cursor to the value of the key in a {@link Span}. */
  public static SortValue value(byte[] bytes, long key, SortValue into) {
    return into.read(bytes, Span.of(Span.start(key) + Integer.BYTES, Span.end(key)));
  }

  /** Adds that of a value. A text is taken as it stands. */
  public static void write(ValueVector values, int row, Bytes out) {
    out.addInt(values instanceof NumberValues numbers ? numbers.currency(row) : Currencies.NONE);
    if (values instanceof NumberValues numbers) {
      if (numbers.isLarge(row)) {
        SortValue.writeNumber(numbers.get(row).stripTrailingZeros(), out);
      } else {
        SortValue.writeNumber(numbers.unscaled(row), numbers.scale(row), out);
      }
    } else if (values instanceof TimeValues times) {
      if (times.isInfinite(row)) {
        SortValue.writeInfinity(times.seconds(row) > 0, out);
      } else {
        SortValue.writeTime(times.kind(row), times.seconds(row), times.nanos(row), out);
      }
    } else if (values instanceof TextValues texts) {
      SortValue.writeText(texts.bytes(row), texts.start(row), texts.end(row), out);
    } else if (values instanceof FloatValues floats) {
      // As in SQL, the two zeros are equal, and NaN exceeds all else.
      long bits = Double.doubleToLongBits(floats.get(row) + 0.0);
      SortValue.write(ValueKind.NUMBER, bits ^ (bits >> 63 >>> 1), 0, out);
    } else if (values instanceof IntervalValues intervals) {
      Duration length = intervals.get(row).length();
      SortValue.writeTime(ValueKind.NUMBER, length.toSeconds(), length.toNanosPart(), out);
    } else {
      SortValue.writeNumber(((BooleanValues) values).get(row) ? 1 : 0, 0, out);
    }
  }
}
