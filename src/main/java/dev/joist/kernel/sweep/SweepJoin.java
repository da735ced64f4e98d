package dev.joist.kernel.sweep;

import dev.joist.job.Side;
import dev.joist.kernel.compare.NeighbourChoice;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.PartitionJoin;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.sort.MergedRuns;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs an as-of join on a partition of any size, by sorting both sides and merging them. A sort
 * needs no sample of the values, so neither skew nor a long run of equal values can defeat it.
 */
final class SweepJoin implements PartitionJoiner {
  private final JoinCondition condition;
  private final RangeCondition.AsOf rangeCondition;
  private final MatchConsumer out;
  private final long maxBytes;
  private final Supplier<Spill> spills;
  private final PartitionJoin inMemory;

  SweepJoin(
      JoinCondition condition,
      RangeCondition.AsOf rangeCondition,
      MatchConsumer out,
      long maxBytes,
      Supplier<Spill> spills) {
    this.condition = condition;
    this.rangeCondition = rangeCondition;
    this.out = out;
    this.maxBytes = maxBytes;
    this.spills = spills;
    inMemory = new PartitionJoin(condition, out, maxBytes, spills);
  }

  /** Joins one partition, whose slices are in file order. A right side that fits is not sorted. */
  @Override
  public void join(List<Slice> left, List<Slice> right) throws IOException {
    if (condition.memoryBytes(right) <= maxBytes) {
      inMemory.joinInMemory(Side.RIGHT, right, left);
      return;
    }
    try (ExternalSort leftSort =
            new ExternalSort(condition, Entry.SortedBy.POINT, Side.LEFT, maxBytes, spills);
        ExternalSort rightSort =
            new ExternalSort(condition, Entry.SortedBy.POINT, Side.RIGHT, maxBytes, spills)) {
      MergedRuns<Entry> lefts = leftSort.sort(left, row -> out.complete(Side.LEFT, row, 0));
      MergedRuns<Entry> rights = rightSort.sort(right, row -> out.complete(Side.RIGHT, row, 0));

      sweepNearest(lefts, rights);
      for (Entry rest = rights.peek(); rest != null; rights.advance(), rest = rights.peek()) {
        out.complete(Side.RIGHT, rest.row, rest.matches);
      }
    }
  }

  private void sweepNearest(MergedRuns<Entry> lefts, MergedRuns<Entry> rights) throws IOException {
    NeighbourChoice choice = new NeighbourChoice(rangeCondition);
    Entry passed = new Entry(condition, Entry.SortedBy.POINT, Side.RIGHT);
    boolean hasPassed = false;
    for (Entry left = lefts.peek(); left != null; lefts.advance(), left = lefts.peek()) {
      Entry ahead = rights.peek();
      for (;
          ahead != null && ahead.compare(left) < (rangeCondition.passesEquals() ? 1 : 0);
          ahead = rights.peek()) {
        if (hasPassed) {
          out.complete(Side.RIGHT, passed.row, passed.matches);
        }
        passed.copy(ahead);
        hasPassed = true;
        rights.advance();
      }
      pairNearest(
          choice,
          hasPassed && passed.compareKeys(left) == 0 ? passed : null,
          left,
          ahead != null && ahead.compareKeys(left) == 0 ? ahead : null);
    }
    if (hasPassed) {
      out.complete(Side.RIGHT, passed.row, passed.matches);
    }
  }

  private void pairNearest(
      NeighbourChoice choice, @Nullable Entry lower, Entry left, @Nullable Entry upper)
      throws IOException {
    Entry right =
        switch (choice.choose(
            lower == null ? null : lower.value, left.value, upper == null ? null : upper.value)) {
          case NEITHER -> null;
          case LOWER -> lower;
          case UPPER -> upper;
        };
    if (right == null) {
      out.stats().countMiss(lower != null || upper != null || !condition.hasKey());
    } else {
      right.matches++;
      if (out.wantsPairs(1)) {
        out.pair(left.row, right.row);
      }
    }
    out.complete(Side.LEFT, left.row, right == null ? 0 : 1);
  }
}
