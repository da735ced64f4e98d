package dev.joist.kernel.value;

import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Converts one column, batch after batch, and each value of a small dictionary only once. */
public final class VectorConverter {
  /**
   * The largest dictionary whose conversions are cached. The values of a larger one repeat too
   * seldom, and their results would miss the processor's cache.
   */
  private static final int MAX_DICTIONARY_BYTES = 64 << 10;

  private final ColumnVector from;
  private final Conversion conversion;
  private final ColumnVector into;
  private final Bytes results = new Bytes();
  private byte @Nullable [] dictionary;

  /** For each number in the dictionary, the {@link Span} of its result, or 0 until it is needed. */
  private long[] spans = new long[0];

  public VectorConverter(ColumnVector from, Conversion conversion, ColumnVector into) {
    this.from = from;
    this.conversion = conversion;
    this.into = into;
  }

  /** Converts the first rows. */
  public void convert(int rows) {
    byte[] bytes = from.bytes();
    if (from.dictionarySize() == 0 || bytes.length > MAX_DICTIONARY_BYTES) {
      conversion.apply(from, rows, into);
      into.setAbsent(from.absent());
      return;
    }
    if (dictionary != bytes) {
      dictionary = bytes;
      spans = new long[from.dictionarySize()];
      results.clear();
      // One byte of padding keeps an empty result from having the span 0, which means "not
      // converted".
      results.add(0);
    }
    int[] numbers = from.numbers();
    for (int row = 0; row < rows; row++) {
      if (!from.isNull(row)) {
        if (spans[numbers[row]] == 0) {
          spans[numbers[row]] = convert(bytes, row);
        }
        into.set(row, spans[numbers[row]]);
      }
    }
    into.pointInto(results.array());
    into.setNulls(from.nulls());
  }

  /**
   * Converts a set of rows one by one, and hands on those that the conversion refuses. These and
   * all others become null.
   */
  public void convertEach(long rows, ObjIntConsumer<BadValueException> refusals) {
    Bytes out = into.clear();
    long converted = rows & ~from.nulls();
    for (long rest = converted; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int start = out.size();
      try {
        conversion.apply(from.bytes(), from.start(row), from.end(row), out);
        into.set(row, start, out.size());
      } catch (BadValueException bad) {
        converted &= ~(1L << row);
        refusals.accept(bad, row);
      }
    }
    into.setNulls(~converted);
    into.setAbsent(from.absent());
  }

  private long convert(byte[] bytes, int row) {
    int start = results.size();
    conversion.apply(bytes, from.start(row), from.end(row), results);
    return Span.of(start, results.size());
  }
}
