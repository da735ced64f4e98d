package dev.joist.kernel.reduce;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.BuildParts;
import dev.joist.kernel.join.BuildSide;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.JoinMatcher;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchCounts;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.Reduction;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;

/** The right's rows in memory, with the one partner that each key's are reduced to. */
final class ReducedTable implements BuildSide {
  /** For a row's offset, its key's count, and the two groups that a hash table has for it. */
  static final int BYTES_PER_ROW = 48;

  private final JoinCondition condition;
  private final Reduction reduction;
  private final NumberedRows rights;

  /**
   * It serves one partition after another, since compiling its expressions takes as long as
   * reducing thousands of rows.
   */
  private final Reducer reducer;

  private final Bytes totals = new Bytes();

  /**
   * For each group, where its partner lies: among the totals if those are made, and else among the
   * rows.
   */
  private int[] partners = new int[0];

  /** Whether each key has one row, which is its partner. */
  private boolean needsNoReducing;

  private final BitSet multiple = new BitSet();
  private final BitSet tied = new BitSet();

  /**
   * Has the rows that proved bad as they were reduced. Only the matcher that completes them reports
   * those.
   */
  private JoinStats loading = new JoinStats();

  ReducedTable(JoinCondition condition) {
    this.condition = condition;
    reduction = requireNonNull(condition.reduction());
    rights = new NumberedRows(condition);
    reducer = reduction.open(new SlotWords());
  }

  @Override
  public boolean tryLoad(List<Slice> slices, long maxBytes, int threads) throws IOException {
    if (!rights.tryLoad(slices, maxBytes, threads)) {
      return false;
    }
    loading = new JoinStats();
    totals.clear();
    multiple.clear();
    tied.clear();
    needsNoReducing = reduction.takesOnlyMatch() && rights.hasUniqueKeys();
    if (needsNoReducing) {
      return true;
    }
    partners = new int[rights.groups()];
    int[] groups = new int[rights.count()];
    long[] matches = new long[rights.count()];
    int keys = reduce(groups, matches);
    for (int key = 0; key < keys; key++) {
      if (matches[key] > 1) {
        multiple.set(groups[key]);
      }
      if (reducer.isTied(key)) {
        tied.set(groups[key]);
      }
      partners[groups[key]] =
          reduction.made() == null ? rights.offset((int) reducer.chosen(key)) : 0;
    }
    for (int first = 0; first < keys && reduction.made() != null; first += RowBatch.MAX_ROWS) {
      makeTotals(first, Math.min(keys, first + RowBatch.MAX_ROWS), groups, matches);
    }
    for (int key = 0; key < keys; key++) {
      reducer.clear(key);
    }
    return true;
  }

  /**
   * Gives each key a slot, notes its group and its rows there, and returns how many keys there are.
   */
  private int reduce(int[] groups, long[] matches) throws IOException {
    Partials partials = new Partials(reduction, reducer);
    RowBatch batch = condition.right().newBatch();
    int[] slots = new int[RowBatch.MAX_ROWS];
    // Until they have partners, the groups have their slots here, plus one.
    int[] slotOfGroup = partners;
    int keys = 0;
    for (int first = 0; first < rights.count(); first += batch.count()) {
      rights.read(first, batch);
      long matchable = batch.matchable(condition.matchMissing());
      for (long rest = matchable; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        int group = rights.group(first + row);
        if (slotOfGroup[group] == 0) {
          groups[keys] = group;
          slotOfGroup[group] = ++keys;
        }
        slots[row] = slotOfGroup[group] - 1;
        matches[slots[row]] += partials.rows(batch, row);
      }
      partials.add(batch, matchable, slots, loading);
    }
    return keys;
  }

  private void makeTotals(int from, int to, int[] groups, long[] matches) throws IOException {
    reducer.make(
        IntStream.range(from, to).toArray(),
        Arrays.copyOfRange(matches, from, to),
        to - from,
        made -> {
          for (int row = 0; row < made.count(); row++) {
            partners[groups[from + row]] = totals.size();
            made.write(row, totals);
          }
        });
  }

  @Override
  public JoinMatcher newMatcher() {
    return new KeyMatcher();
  }

  private final class KeyMatcher implements JoinMatcher {
    private final NumberedRows.GroupFinder finder = rights.newGroupFinder();
    private final MatchCounts counts = new MatchCounts(rights.groups());
    private final ReducedPairs pairs = new ReducedPairs(condition);
    private final int[] offsets = new int[RowBatch.MAX_ROWS];

    @Override
    public void probe(RowBatch rows, MatchConsumer out) throws IOException {
      long matched = finder.find(rows, finder.comparable(rows));
      if (needsNoReducing) {
        counts.increment(finder.groups(), matched);
        out.pairAndComplete(Side.LEFT, rows, finder.firstRows(), matched, 0);
        return;
      }
      long several = 0;
      long ties = 0;
      Arrays.fill(offsets, 0);
      // In a loop of their own, these cache misses overlap.
      for (long rest = matched; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        offsets[row] = partners[finder.group(row)];
      }
      for (long rest = matched; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        int group = finder.group(row);
        counts.increment(group);
        several |= multiple.get(group) ? 1L << row : 0;
        ties |= tied.get(group) ? 1L << row : 0;
      }
      pairs.complete(
          rows,
          reduction.made() == null ? rights.bytes() : totals.array(),
          offsets,
          matched,
          several,
          ties,
          out);
    }

    @Override
    public byte[] findings() {
      return counts.bytes();
    }

    @Override
    public void addFindings(byte[] others) {
      counts.add(others);
    }

    @Override
    public List<IOConsumer<MatchConsumer>> completion(int maxParts) {
      return BuildParts.of(rights.count(), maxParts, this::complete);
    }

    private void complete(int from, int to, MatchConsumer out) throws IOException {
      if (from == 0) {
        out.stats().faults().add(loading.faults());
        rights.compareSpellings(out);
      }
      RowBatch batch = condition.right().newBatch();
      for (int first = from; first < to; first += batch.count()) {
        rights.read(first, batch);
        complete(first, batch, out);
      }
    }

    private void complete(int first, RowBatch batch, MatchConsumer out) throws IOException {
      long matchable = batch.matchable(condition.matchMissing());
      long matched = 0;
      long several = 0;
      for (long rest = matchable; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        long matches = counts.count(rights.group(first + row));
        matched |= (matches + 1) >>> 1 << row;
        several |= matches >>> 1 << row;
      }
      for (long rest = reduction.made() == null ? matchable & ~matched : 0;
          rest != 0;
          rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        int group = rights.group(first + row);
        if (needsNoReducing || partners[group] == batch.start(row)) {
          out.chosenAlone(batch.row(row), tied.get(group));
        }
      }
      Partials.complete(batch, reduction.partialCell(), matched, several, out);
    }
  }
}
