package dev.joist.compute.reduce;

import dev.joist.expr.eval.Evaluator;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * {@code count(distinct x)}. Values are ranked by their hashes, which brings equal ones together.
 */
final class DistinctCount extends ListAccumulator {
  private final Bytes last = new Bytes();
  private long count;

  DistinctCount(Aggregation.Column column, Evaluator evaluator, SlotLists lists) {
    super(column, evaluator, lists);
  }

  @Override
  void add(int slot, byte[] bytes, long value, long place) throws IOException {
    lists.add(slot, Swar.hash(bytes, Span.start(value), Span.end(value)), bytes, value);
  }

  private void forEachDistinct(int slot, Consumer<Bytes> action) throws IOException {
    count = 0;
    lists.forEach(
        slot,
        value -> {
          if (count == 0 || !value.hasValue(last)) {
            count++;
            last.clear();
            value.writeValue(last);
            action.accept(last);
          }
        });
  }

  @Override
  public void writePartial(int slot, Bytes out) throws IOException {
    forEachDistinct(slot, value -> out.addWithLength(value.array(), 0, value.size()));
    out.addNull();
  }

  @Override
  public boolean finish(int slot, long matches, Bytes out) throws IOException {
    forEachDistinct(slot, value -> {});
    out.addLong(count);
    return true;
  }
}
