package dev.joist.compute.reduce;

import dev.joist.kernel.row.Bytes;

/** {@code count(*)}. The join counts the matches anyway, so it needs no state. */
final class RowCount implements Accumulator {
  @Override
  public void evaluate(long pairs) {}

  @Override
  public void add(long pairs, int[] slots, long[] places) {}

  @Override
  public void writePartial(int slot, Bytes out) {}

  @Override
  public int merge(int slot, byte[] bytes, int at, long place) {
    return at;
  }

  @Override
  public boolean finish(int slot, long matches, Bytes out) {
    out.addLong(matches);
    return true;
  }

  @Override
  public void clear(int slot) {}
}
