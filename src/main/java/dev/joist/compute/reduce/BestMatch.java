package dev.joist.compute.reduce;

import dev.joist.compute.PairOperands;
import dev.joist.expr.syntax.SortTerm;
import dev.joist.expr.value.SortKey;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.stats.JoinStats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the match that comes first in the order of a {@link Preference}. */
final class BestMatch implements Reducer {
  private static final CellEncoder KEYS = new PrefixedCellEncoder(null, List.of());

  private final Preference preference;
  private final PairOperands operands;
  private final ColumnVector[] keys;
  private final SlotKinds[] kinds;

  /**
   * For each slot, the place of its best match plus one, doubled, and then one more if that is
   * tied.
   */
  private final SlotWords.Part bests;

  /** The sort keys of each slot's best match, each after its length. */
  private final SlotBytes bestKeys = new SlotBytes();

  private final Bytes encoded = new Bytes();
  private final SortValue one = new SortValue();
  private final SortValue other = new SortValue();

  BestMatch(Preference preference, PairOperands operands, SlotWords words) {
    bests = words.addPart(1);
    this.preference = preference;
    this.operands = operands;
    keys =
        preference.terms().stream().map(term -> new ColumnVector(0)).toArray(ColumnVector[]::new);
    kinds =
        preference.terms().stream()
            .map(term -> new SlotKinds(term.value()))
            .toArray(SlotKinds[]::new);
  }

  @Override
  public void evaluate(
      @Nullable RowBatch lefts, int[] leftRows, RowBatch rights, long pairs, JoinStats stats) {
    operands.begin(lefts, leftRows, rights, pairs, stats);
    for (int term = 0; term < keys.length; term++) {
      operands.evaluator().fill(term, pairs, keys[term]);
    }
    operands.noteFaults(pairs);
  }

  @Override
  public long add(long pairs, int[] slots, long[] places) {
    long best = 0;
    for (long rest = pairs; rest != 0; rest &= rest - 1) {
      int pair = Long.numberOfTrailingZeros(rest);
      for (int term = 0; term < keys.length; term++) {
        BadValueException fault =
            keys[term].isNull(pair)
                ? null
                : kinds[term].meet(
                    slots[pair], SlotKinds.ofKey(keys[term].bytes(), keys[term].span(pair), one));
        if (fault != null) {
          operands.blame(pair, fault);
        }
      }
      best |= offer(pair, slots[pair], places[pair], false) ? 1L << pair : 0;
    }
    return best;
  }

  /** Returns whether a pair is its slot's best so far. */
  private boolean offer(int pair, int slot, long place, boolean tied) {
    boolean isFirst = bests.get(slot, 0) == 0;
    int order = isFirst ? -1 : compareWithBest(pair, slot);
    if (order > 0) {
      return false;
    }
    boolean isBest = order < 0 || place < chosen(slot);
    bests.set(slot, 0, 2 * ((isBest ? place : chosen(slot)) + 1) + (tied || order == 0 ? 1 : 0));
    if (order < 0 && keys.length > 0) {
      encoded.clear();
      KEYS.write(keys, pair, encoded);
      bestKeys.set(slot, encoded.array(), 0, encoded.size());
    }
    return isBest;
  }

  private int compareWithBest(int pair, int slot) {
    for (int term = 0, at = 0; term < keys.length; term++) {
      byte[] best = bestKeys.get(slot).array();
      SortTerm order = preference.terms().get(term);
      int nulls = Boolean.compare(keys[term].isNull(pair), Bytes.isNull(best, at));
      if (nulls != 0) {
        return order.nullsFirst() ? -nulls : nulls;
      }
      int values =
          keys[term].isNull(pair)
              ? 0
              : SortKey.value(keys[term].bytes(), keys[term].span(pair), one)
                  .compare(SortKey.value(best, Span.content(best, at), other));
      if (values != 0) {
        return order.descending() ? -values : values;
      }
      at = Bytes.skipNullable(best, at, 1);
    }
    return 0;
  }

  /** A partial result has the cells of its best row, so its keys are computed again. */
  @Override
  public void writePartial(int slot, Bytes out) {
    out.add((int) (bests.get(slot, 0) & 1));
    for (SlotKinds met : kinds) {
      out.addLong(met.get(slot));
    }
  }

  @Override
  public long merge(
      RowBatch partials,
      long rows,
      byte[] bytes,
      int[] states,
      int[] slots,
      long[] places,
      JoinStats stats) {
    evaluate(null, slots, partials, rows, stats);
    long best = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      try {
        for (int term = 0; term < keys.length; term++) {
          kinds[term].merge(slots[row], Swar.word(bytes, states[row] + 1 + Long.BYTES * term));
        }
      } catch (BadValueException clash) {
        throw SlotKinds.inKeyOf(partials.row(row), clash);
      }
      best |= offer(row, slots[row], places[row], bytes[states[row]] != 0) ? 1L << row : 0;
    }
    return best;
  }

  @Override
  public long chosen(int slot) {
    return bests.get(slot, 0) / 2 - 1;
  }

  @Override
  public boolean isTied(int slot) {
    return !preference.breaksTies() && (bests.get(slot, 0) & 1) != 0;
  }

  @Override
  public void clear(int slot) {
    bests.clear(slot);
    bestKeys.clear(slot);
    for (SlotKinds met : kinds) {
      met.clear(slot);
    }
  }

  @Override
  public long valueBytes() {
    return bestKeys.memoryBytes();
  }
}
