package dev.joist.compute.reduce;

import dev.joist.expr.eval.Evaluator;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import java.io.IOException;

/** An accumulator that must keep its values until all are there. */
abstract class ListAccumulator implements Accumulator {
  final Aggregation.Column column;
  final SlotLists lists;
  private final Evaluator evaluator;
  private final ColumnVector values = new ColumnVector(0);

  ListAccumulator(Aggregation.Column column, Evaluator evaluator, SlotLists lists) {
    this.column = column;
    this.evaluator = evaluator;
    this.lists = lists;
  }

  /** Adds one value to a slot's list. */
  abstract void add(int slot, byte[] bytes, long value, long place) throws IOException;

  @Override
  public final void evaluate(long pairs) {
    evaluator.fill(column.value(), pairs, values);
  }

  @Override
  public final void add(long pairs, int[] slots, long[] places) throws IOException {
    for (long rest = pairs & ~values.nulls(); rest != 0; rest &= rest - 1) {
      int pair = Long.numberOfTrailingZeros(rest);
      add(slots[pair], values.bytes(), values.span(pair), places[pair]);
    }
  }

  /** A partial result is some values, each after its length, and then the mark of a null. */
  @Override
  public final int merge(int slot, byte[] bytes, int from, long place) throws IOException {
    int at = from;
    for (; !Bytes.isNull(bytes, at); at = Bytes.contentEnd(bytes, at)) {
      add(slot, bytes, Span.content(bytes, at), place);
    }
    return at + 1;
  }

  @Override
  public final void clear(int slot) {
    lists.clear(slot);
  }

  @Override
  public final long valueBytes() {
    return lists.memoryBytes();
  }

  @Override
  public final long listedBytes() {
    return lists.heldBytes();
  }

  @Override
  public final void close() throws IOException {
    lists.close();
  }
}
