package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.SliceReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Gives a key's nth left row its nth right row, in linear time. */
public final class PairJoin implements WholeKeyJoin {
  /** Of a key whose matched right rows have all been completed. */
  private static final int USED_UP = -1;

  private final JoinCondition condition;
  private final MatchConsumer out;
  private final boolean unique;
  private final HashTable table;
  private final RowBatch lefts;
  private final RowBatch rights;
  private final HashLookup lookup;
  private final KeyCounter unmatchedKeys = new KeyCounter(1);
  private final Bytes buffer = new Bytes();
  private final int[] offsets = new int[RowBatch.MAX_ROWS];

  /** For each slot, how many of its rows have a partner. */
  private int[] taken = new int[0];

  public PairJoin(JoinCondition condition, boolean unique, MatchConsumer out) {
    this.condition = condition;
    this.out = out;
    this.unique = unique;
    table = new HashTable(condition, Side.RIGHT);
    lefts = condition.left().newBatch();
    rights = condition.right().newBatch();
    lookup = new HashLookup(table, rights, condition.matchMissing());
  }

  @Override
  public void join(List<Slice> left, List<Slice> right) throws IOException {
    table.load(right);
    table.compareSpellings(out);
    taken = new int[table.capacity()];
    unmatchedKeys.clear();
    Slice.forEach(left, buffer, encoded -> lefts.readAll(encoded, this::probe));
    for (int done = 0, at = 0; done < table.rows(); done += rights.count()) {
      at = rights.read(table.arena(), at);
      completeRights(done);
    }
  }

  private void probe(RowBatch rows) throws IOException {
    lookup.find(rows);
    long matched = 0;
    Arrays.fill(offsets, 0);
    for (long rest = lookup.found(); rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int slot = lookup.slots()[row];
      int rank = taken[slot];
      if (rank >= (unique ? 1 : table.matches(slot))) {
        out.stats().countSurplus(Side.LEFT, rows.row(row));
      }
      if (rank < table.matches(slot)) {
        offsets[row] = table.match(slot, taken[slot]++);
        matched |= 1L << row;
      }
    }
    if (lookup.repeated() != 0) {
      rights.gather(table.arena().array(), offsets, rows.count());
    }
    for (long rest = unique ? rows.matchable(condition.matchMissing()) & ~lookup.found() : 0;
        rest != 0;
        rest &= rest - 1) {
      Row row = rows.row(Long.numberOfTrailingZeros(rest));
      if (unmatchedKeys.count(unmatchedKeys.add(row, row.hash(), 1), 0) > 1) {
        out.stats().countSurplus(Side.LEFT, row);
      }
    }
    out.pairAndComplete(Side.LEFT, rows, rights, matched, 0);
  }

  private void completeRights(int firstRow) throws IOException {
    long matched = 0;
    for (int row = 0; row < rights.count(); row++) {
      int slot = table.slotOfRow(firstRow + row);
      if (slot == HashTable.NOT_FOUND) {
        continue;
      }
      if (unique ? table.match(slot, 0) != rights.start(row) : taken[slot] == USED_UP) {
        out.stats().countSurplus(Side.RIGHT, rights.row(row));
      }
      if (taken[slot] > 0) {
        matched |= 1L << row;
        taken[slot] = taken[slot] == 1 ? USED_UP : taken[slot] - 1;
      }
    }
    out.complete(Side.RIGHT, rights, matched, 0);
  }

  @Override
  public void joinOneKey(List<Slice> left, List<Slice> right) throws IOException {
    SliceReader one = new SliceReader(left, condition.left().newRow());
    SliceReader other = new SliceReader(right, condition.right().newRow());
    boolean anyPair = false;
    for (boolean first = true; ; first = false) {
      boolean hasLeft = one.next();
      boolean hasRight = other.next();
      if (!hasLeft && !hasRight) {
        return;
      }
      boolean pair = hasLeft && hasRight;
      anyPair |= pair;
      if (pair && out.wantsPairs(1)) {
        out.pair(one.row(), other.row());
      }
      boolean surplus = unique ? !first : anyPair && !pair;
      if (hasLeft) {
        complete(Side.LEFT, one.row(), pair, surplus);
      }
      if (hasRight) {
        complete(Side.RIGHT, other.row(), pair, surplus);
      }
    }
  }

  private void complete(Side side, Row row, boolean matched, boolean surplus) throws IOException {
    if (surplus) {
      out.stats().countSurplus(side, row);
    }
    out.complete(side, row, matched ? 1 : 0);
  }
}
