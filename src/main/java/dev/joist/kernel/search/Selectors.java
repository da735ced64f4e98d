package dev.joist.kernel.search;

import dev.joist.job.Side;
import dev.joist.kernel.join.HeldRows;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.Reduction;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.row.Row;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.Function;

/** The selectors of the plain selections. */
final class Selectors {
  private Selectors() {}

  static Selector of(JoinCondition condition, Function<Reduction, Reducer> opener) {
    Reduction reduction = condition.reduction();
    if (reduction != null) {
      return new ReducingSelector(condition, opener.apply(reduction));
    }
    Selection selection = condition.selection();
    return selection instanceof Selection.OneToOne
        ? new FirstFree()
        : selection instanceof Selection.First ? new First(condition) : new Every();
  }

  private static void pair(Pairs pairs, int pair, MatchConsumer out) throws IOException {
    if (out.wantsPairs(1)) {
      out.pair(pairs.left(pairs.leftRow(pair)), pairs.right(pair));
    }
  }

  private static final class Every implements Selector {
    @Override
    public void add(int slot, Pairs pairs, int pair, long place, MatchConsumer out)
        throws IOException {
      pair(pairs, pair, out);
    }

    @Override
    public void finish(int slot, Row left, long matches, MatchConsumer out) throws IOException {
      out.complete(Side.LEFT, left, matches);
    }
  }

  private static final class First implements Selector {
    private final HeldRows firsts;

    First(JoinCondition condition) {
      firsts = new HeldRows(condition.right());
    }

    @Override
    public void add(int slot, Pairs pairs, int pair, long place, MatchConsumer out) {
      if (!firsts.has(slot) || place < firsts.place(slot)) {
        firsts.put(slot, pairs.right(pair), place);
      }
    }

    @Override
    public void finish(int slot, Row left, long matches, MatchConsumer out) throws IOException {
      if (firsts.has(slot) && out.wantsPairs(1)) {
        out.pair(left, firsts.row(slot));
      }
      firsts.remove(slot);
      out.complete(Side.LEFT, left, matches);
    }

    @Override
    public long slotBytes(long rightRowBytes) {
      return HeldRows.bytes(rightRowBytes);
    }
  }

  /**
   * Gives each left row its first match that no earlier row has taken. Both sides must come in file
   * order.
   */
  private static final class FirstFree implements Selector {
    private final BitSet pairedSlots = new BitSet();
    private final BitSet taken = new BitSet();

    @Override
    public void add(int slot, Pairs pairs, int pair, long place, MatchConsumer out)
        throws IOException {
      if (!pairedSlots.get(slot) && !taken.get(Math.toIntExact(place))) {
        pairedSlots.set(slot);
        taken.set(Math.toIntExact(place));
        pair(pairs, pair, out);
      }
    }

    @Override
    public void finish(int slot, Row left, long matches, MatchConsumer out) throws IOException {
      complete(Side.LEFT, left, pairedSlots.get(slot), matches, out);
      pairedSlots.clear(slot);
    }

    @Override
    public void finishRight(Row right, long place, int matches, MatchConsumer out)
        throws IOException {
      complete(Side.RIGHT, right, taken.get(Math.toIntExact(place)), matches, out);
    }

    private static void complete(
        Side side, Row row, boolean paired, long matches, MatchConsumer out) throws IOException {
      if (!paired && matches > 0) {
        out.stats().countSurplus(side, row);
      }
      out.complete(side, row, paired ? 1 : 0);
    }
  }
}
