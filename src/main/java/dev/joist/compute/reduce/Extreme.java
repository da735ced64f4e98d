package dev.joist.compute.reduce;

import dev.joist.compute.PairOperands;
import dev.joist.expr.syntax.AggregateCall;
import dev.joist.expr.value.SortKey;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;

/**
 * {@code min} and {@code max}. Of equal values that are spelled differently, such as 9.5 and 9.50,
 * it takes the first by their bytes, so the order of the matches cannot change it.
 */
final class Extreme implements Accumulator {
  private final Aggregation.Column column;
  private final PairOperands operands;
  private final int sign;
  private final SlotKinds kinds;

  /** Each slot's {@link SortKey}, after its length, and then its value. */
  private final SlotBytes extremes = new SlotBytes();

  private final ColumnVector keys = new ColumnVector(0);
  private final ColumnVector values = new ColumnVector(0);
  private final Bytes encoded = new Bytes();
  private final SortValue one = new SortValue();
  private final SortValue other = new SortValue();

  Extreme(Aggregation.Column column, PairOperands operands) {
    this.column = column;
    this.operands = operands;
    sign = column.kind() == AggregateCall.Kind.MIN ? 1 : -1;
    kinds = new SlotKinds(column.formula());
  }

  @Override
  public void evaluate(long pairs) {
    operands.evaluator().fill(column.key(), pairs, keys);
    operands.evaluator().fill(column.value(), pairs, values);
  }

  @Override
  public void add(long pairs, int[] slots, long[] places) {
    for (long rest = pairs & ~keys.nulls(); rest != 0; rest &= rest - 1) {
      int pair = Long.numberOfTrailingZeros(rest);
      BadValueException fault =
          kinds.meet(slots[pair], SlotKinds.ofKey(keys.bytes(), keys.span(pair), one));
      if (fault != null) {
        operands.blame(pair, fault);
      }
      offer(slots[pair], keys.bytes(), keys.span(pair), values.bytes(), values.span(pair));
    }
  }

  private void offer(int slot, byte[] keyBytes, long key, byte[] valueBytes, long value) {
    Bytes known = extremes.get(slot);
    if (known.size() > 0) {
      long knownKey = Span.content(known.array(), 0);
      int order =
          sign
              * SortKey.value(keyBytes, key, one)
                  .compare(SortKey.value(known.array(), knownKey, other));
      if (order > 0
          || (order == 0
              && Arrays.compareUnsigned(
                      valueBytes,
                      Span.start(value),
                      Span.end(value),
                      known.array(),
                      Span.end(knownKey),
                      known.size())
                  >= 0)) {
        return;
      }
    }
    encoded.clear();
    encoded.addWithLength(keyBytes, Span.start(key), Span.end(key));
    encoded.add(valueBytes, Span.start(value), Span.end(value));
    extremes.set(slot, encoded.array(), 0, encoded.size());
  }

  @Override
  public void writePartial(int slot, Bytes out) {
    out.addLong(kinds.get(slot));
    out.addWithLength(extremes.get(slot).array(), 0, extremes.get(slot).size());
  }

  @Override
  public int merge(int slot, byte[] bytes, int at, long place) {
    kinds.merge(slot, Swar.word(bytes, at));
    long extreme = Span.content(bytes, at + Long.BYTES);
    if (Span.length(extreme) > 0) {
      long key = Span.content(bytes, Span.start(extreme));
      offer(slot, bytes, key, bytes, Span.of(Span.end(key), Span.end(extreme)));
    }
    return Span.end(extreme);
  }

  @Override
  public boolean finish(int slot, long matches, Bytes out) {
    Bytes known = extremes.get(slot);
    if (known.size() > 0) {
      out.add(known.array(), Bytes.contentEnd(known.array(), 0), known.size());
    }
    return known.size() > 0;
  }

  @Override
  public void clear(int slot) {
    extremes.clear(slot);
    kinds.clear(slot);
  }

  @Override
  public long valueBytes() {
    return extremes.memoryBytes();
  }
}
