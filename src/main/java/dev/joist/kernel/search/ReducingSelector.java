package dev.joist.kernel.search;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.HeldRows;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.Reduction;
import dev.joist.kernel.reduce.ReducedPairs;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.util.function.BiConsumer;

/** Reduces the matches of each left row as they are found, for any kind of match. */
final class ReducingSelector implements Selector {
  private final Reduction reduction;
  private final Reducer reducer;
  private final HeldRows chosen;
  private final ReducedPairs reduced;
  private final RowBatch left;
  private final Bytes partner = new Bytes();
  private final int[] slots = new int[RowBatch.MAX_ROWS];
  private final long[] places = new long[RowBatch.MAX_ROWS];
  private final int[] one = new int[1];

  ReducingSelector(JoinCondition condition, Reducer reducer) {
    reduction = requireNonNull(condition.reduction());
    this.reducer = reducer;
    chosen = new HeldRows(condition.right());
    reduced = new ReducedPairs(condition);
    left = condition.left().newBatch();
  }

  @Override
  public void begin(Pairs pairs, long matches, JoinStats stats) {
    if (matches != 0) {
      reducer.evaluate(pairs.lefts(), pairs.leftRows, pairs.partners(), matches, stats);
    }
  }

  @Override
  public void add(int slot, Pairs pairs, int pair, long place, MatchConsumer out)
      throws IOException {
    slots[pair] = slot;
    places[pair] = place;
    if (reducer.add(1L << pair, slots, places) != 0) {
      chosen.put(slot, pairs.right(pair), place);
    }
    BiConsumer<Row, Row> inspector = reduction.made() == null ? null : out.inspector();
    if (inspector != null) {
      inspector.accept(pairs.left(pairs.leftRow(pair)), pairs.right(pair));
    }
  }

  @Override
  public void finish(int slot, Row row, long matches, MatchConsumer out) throws IOException {
    if (matches == 0) {
      out.complete(Side.LEFT, row, 0);
      return;
    }
    partner.clear();
    if (reduction.made() == null) {
      chosen.row(slot).write(partner);
    } else {
      one[0] = slot;
      reducer.make(one, new long[] {matches}, 1, totals -> totals.write(0, partner));
    }
    one[0] = row.start();
    left.gather(row.bytes(), one, 1);
    one[0] = 0;
    reduced.complete(
        left, partner.array(), one, 1, matches > 1 ? 1 : 0, reducer.isTied(slot) ? 1 : 0, out);
    reducer.clear(slot);
  }

  @Override
  public long slotBytes(long rightRowBytes) {
    return 2L * reduction.slotBytes() + HeldRows.bytes(rightRowBytes);
  }

  @Override
  public void close() throws IOException {
    reducer.close();
  }
}
