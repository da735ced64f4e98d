package dev.joist.kernel.reconcile;

import static dev.joist.kernel.reconcile.NearEntry.BY_ROWS;

import dev.joist.job.Side;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.SliceReader;
import dev.joist.kernel.sort.MergedRuns;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Supplier;

/**
 * Does what {@link NearJoin} does, for one key whose rows do not fit in memory. It finds the pairs
 * among the rows' numbers and values, and then sorts the right's rows to their partners. Only a few
 * bits of each row stay in memory. One instance joins one key.
 */
final class SpilledNearJoin {

  private final JoinCondition condition;
  private final List<BigDecimal> distances;
  private final MatchConsumer out;
  private final int valuesPerRow;
  private final long sortBytes;
  private final Supplier<Spill> spills;
  private final Rows lefts;
  private final Rows rights;
  private final Bytes payload = new Bytes();
  private final Bytes nothing = new Bytes();
  private final SortValue partnerValue = new SortValue();
  private final SortValue otherPartnerValue = new SortValue();

  /** One side's rows, and by their numbers those that are near a row, matched, or matched twice. */
  private record Rows(List<Slice> slices, BitSet near, BitSet matched, BitSet multiple) {
    Rows(List<Slice> slices) {
      this(slices, new BitSet(), new BitSet(), new BitSet());
    }

    void countMatch(long row) {
      (matches(row) == 0 ? matched : multiple).set(Math.toIntExact(row));
    }

    int matches(long row) {
      int index = Math.toIntExact(row);
      return !matched.get(index) ? 0 : multiple.get(index) ? 2 : 1;
    }

    boolean isSurplus(long row) {
      return matches(row) == 0 && near.get(Math.toIntExact(row));
    }
  }

  SpilledNearJoin(
      JoinCondition condition,
      List<BigDecimal> distances,
      MatchConsumer out,
      long maxBytes,
      Supplier<Spill> spills,
      List<Slice> left,
      List<Slice> right) {
    this.condition = condition;
    this.distances = distances;
    this.out = out;
    valuesPerRow = SpilledCandidates.cellsOf(condition, Side.LEFT).size();
    // One sort is read while the next is filled.
    sortBytes = maxBytes / 2;
    this.spills = spills;
    lefts = new Rows(left);
    rights = new Rows(right);
  }

  void join() throws IOException {
    try (EntrySort byRight = new EntrySort(entry -> entry.partner, BY_ROWS, sortBytes, spills);
        EntrySort byLeft = new EntrySort(entry -> entry.row, BY_ROWS, sortBytes, spills)) {
      if (!lefts.slices().isEmpty() && !rights.slices().isEmpty()) {
        findPairs(byRight);
      }
      attachRights(byRight.sorted(), byLeft);
      completeLefts(byLeft.sorted());
    }
    SliceReader rows = new SliceReader(rights.slices(), condition.right().newRow());
    for (long number = 0; rows.next(); number++) {
      if (rights.isSurplus(number)) {
        out.stats().countSurplus(Side.RIGHT, rows.row());
      }
      out.complete(Side.RIGHT, rows.row(), rights.matches(number));
    }
  }

  /** Takes the first value that leaves few candidates, or else the one that leaves the fewest. */
  private void findPairs(EntrySort pairs) throws IOException {
    int parts = distances.size();
    long few = Math.min(NearJoin.MAX_CANDIDATES, 2 * Slice.totalRows(lefts.slices()));
    int best = 0;
    long fewest = Long.MAX_VALUE;
    for (int part = 0; part < parts; part++) {
      long candidates = tryPart(part, part == parts - 1 ? fewest : few, pairs);
      if (candidates < 0) {
        return;
      }
      best = candidates < fewest ? part : best;
      fewest = Math.min(fewest, candidates);
    }
    SliceReader first = new SliceReader(lefts.slices(), condition.left().newRow());
    first.next();
    NearJoin.checkCandidates(condition, first.row(), fewest);
    tryPart(best, fewest, pairs);
  }

  /**
   * Finds the pairs by sorting on one compared value, and returns -1. If that value leaves more
   * candidates than allowed, it only returns their number.
   */
  private long tryPart(int part, long allowed, EntrySort pairs) throws IOException {
    try (SpilledCandidates candidates =
        new SpilledCandidates(condition, distances, part, sortBytes, spills, out.stats())) {
      long count = candidates.load(lefts.slices(), rights.slices());
      if (count > Math.min(allowed, NearJoin.MAX_CANDIDATES)) {
        return count;
      }
      if (condition.selection() instanceof Selection.OneToOne) {
        pairClosest(candidates, pairs);
      } else {
        candidates.forEachLeft((left, matches) -> pairAll(left, matches, pairs));
      }
      return -1;
    }
  }

  private void pairAll(NearEntry left, SpilledCandidates.Matches matches, EntrySort pairs)
      throws IOException {
    LongSummaryStatistics numbers = new LongSummaryStatistics();
    matches.forEach(
        right -> {
          numbers.accept(right.row);
          lefts.countMatch(left.row);
          rights.countMatch(right.row);
        });
    if (numbers.getCount() == 0 || !out.wantsPairs(condition.pairsOf(numbers.getCount()))) {
      return;
    }
    if (condition.pairsOf(numbers.getCount()) == 1) {
      pairs.add(left.row, numbers.getMin(), nothing);
    } else {
      matches.forEach(right -> pairs.add(left.row, right.row, nothing));
    }
  }

  /** Sorts all near pairs by their gaps, and takes each whose rows are both still free. */
  private void pairClosest(SpilledCandidates candidates, EntrySort pairs) throws IOException {
    Comparator<NearEntry> byGaps = this::compareGaps;
    try (EntrySort near =
        new EntrySort(entry -> 0, byGaps.thenComparing(BY_ROWS), sortBytes, spills)) {
      candidates.forEachLeft(
          (left, matches) ->
              matches.forEach(
                  right -> {
                    lefts.near().set(Math.toIntExact(left.row));
                    rights.near().set(Math.toIntExact(right.row));
                    payload.clear();
                    left.addPayloadTo(payload);
                    right.addPayloadTo(payload);
                    near.add(left.row, right.row, payload);
                  }));
      MergedRuns<NearEntry> sorted = near.sorted();
      for (NearEntry pair = sorted.peek(); pair != null; sorted.advance(), pair = sorted.peek()) {
        if (lefts.matches(pair.row) == 0 && rights.matches(pair.partner) == 0) {
          lefts.countMatch(pair.row);
          rights.countMatch(pair.partner);
          if (out.wantsPairs(1)) {
            pairs.add(pair.row, pair.partner, nothing);
          }
        }
      }
    }
  }

  /** Each pair has the left's values, and then the right's. */
  private int compareGaps(NearEntry one, NearEntry other) {
    int parts = distances.size();
    int order = 0;
    for (int part = 0; part < parts && order == 0; part++) {
      order =
          SortValue.compareGaps(
              one.value(part),
              one.value(valuesPerRow + part, partnerValue),
              other.value(part),
              other.value(valuesPerRow + part, otherPartnerValue));
    }
    return order;
  }

  private void attachRights(MergedRuns<NearEntry> pairs, EntrySort byLeft) throws IOException {
    SliceReader rows = new SliceReader(rights.slices(), condition.right().newRow());
    long number = -1;
    for (NearEntry pair = pairs.peek(); pair != null; pairs.advance(), pair = pairs.peek()) {
      for (; number < pair.partner; number++) {
        rows.next();
      }
      payload.clear();
      rows.row().write(payload);
      byLeft.add(pair.row, pair.partner, payload);
    }
  }

  private void completeLefts(MergedRuns<NearEntry> pairs) throws IOException {
    boolean keyIsThere = !condition.hasKey() || !rights.slices().isEmpty();
    Row right = condition.right().newRow();
    SliceReader rows = new SliceReader(lefts.slices(), condition.left().newRow());
    NearEntry pair = pairs.peek();
    for (long number = 0; rows.next(); number++) {
      Row left = rows.row();
      for (; pair != null && pair.row == number; pairs.advance(), pair = pairs.peek()) {
        right.read(pair.bytes(), pair.payloadStart());
        out.pair(left, right);
      }
      if (lefts.isSurplus(number)) {
        out.stats().countSurplus(Side.LEFT, left);
      } else if (lefts.matches(number) == 0 && condition.canMatch(Side.LEFT, left)) {
        out.stats().countMiss(keyIsThere);
      }
      out.complete(Side.LEFT, left, lefts.matches(number));
    }
  }
}
