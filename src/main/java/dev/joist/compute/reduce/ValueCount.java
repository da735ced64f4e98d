package dev.joist.compute.reduce;

import dev.joist.expr.eval.Evaluator;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;

/** {@code count(x)}: the matches for which it is not null. */
final class ValueCount implements Accumulator {
  private final int condition;
  private final Evaluator evaluator;
  private final SlotWords.Part counts;
  private long present;

  ValueCount(Aggregation.Column column, Evaluator evaluator, SlotWords words) {
    counts = words.addPart(1);
    condition = column.value();
    this.evaluator = evaluator;
  }

  @Override
  public void evaluate(long pairs) {
    present = evaluator.passing(condition, pairs);
  }

  @Override
  public void add(long pairs, int[] slots, long[] places) {
    for (long rest = pairs & present; rest != 0; rest &= rest - 1) {
      add(slots[Long.numberOfTrailingZeros(rest)], 1);
    }
  }

  private void add(int slot, long count) {
    counts.set(slot, 0, counts.get(slot, 0) + count);
  }

  @Override
  public void writePartial(int slot, Bytes out) {
    out.addLong(counts.get(slot, 0));
  }

  @Override
  public int merge(int slot, byte[] bytes, int at, long place) {
    add(slot, Swar.word(bytes, at));
    return at + Long.BYTES;
  }

  @Override
  public boolean finish(int slot, long matches, Bytes out) {
    writePartial(slot, out);
    return true;
  }

  @Override
  public void clear(int slot) {
    counts.clear(slot);
  }
}
