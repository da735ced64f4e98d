package dev.joist.kernel.join;

import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.SortedValues;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.JoinStats;

/**
 * Finds where the values of a batch of left rows stand among their keys' in a {@link SortedIndex}.
 * For one thread.
 */
final class SortedRanks {
  /** The {@link Span} of each row's value, which the caller sets. */
  final long[] spans = new long[RowBatch.MAX_ROWS];

  /** Where each row's group begins and ends among the sorted values. */
  final int[] starts = new int[RowBatch.MAX_ROWS];

  final int[] ends = new int[RowBatch.MAX_ROWS];

  private final SortedIndex index;
  private final NumberedRows.GroupFinder groups;
  private final SortValue value = new SortValue();
  private final SortValue cursor = new SortValue();
  private final long[] highs = new long[RowBatch.MAX_ROWS];
  private final int[] lengths = new int[RowBatch.MAX_ROWS];
  private long comparable;

  @SuppressWarnings("unused") // Keeps the prefetching loads from being optimized away.
  private long touched;

  SortedRanks(SortedIndex index) {
    this.index = index;
    groups = index.rows().newGroupFinder();
  }

  /** Moves to a batch, and returns its rows that have a value and whose key the index has. */
  long findKeys(RowBatch rows) {
    comparable = groups.comparable(rows);
    long keyed = groups.find(rows, comparable);
    // A row with no key searches an empty group.
    System.arraycopy(starts, 0, ends, 0, rows.count());
    for (long rest = keyed; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      starts[row] = index.groupStarts()[groups.group(row)];
      ends[row] = index.groupStarts()[groups.group(row) + 1];
    }
    return keyed;
  }

  /** Gives each of those rows its {@link SortedIndex#rank}. */
  void rank(byte[] bytes, long keyed, boolean passesEquals, int[] ranks) {
    touched +=
        index.values().approach(highs, starts, ends, ranks, lengths, readHighs(bytes, keyed));
    settle(bytes, keyed, passesEquals, ranks);
  }

  /** Likewise, where no rank is below one that was found before, and most are not far above. */
  void rankFrom(int[] lower, byte[] bytes, long keyed, boolean passesEquals, int[] ranks) {
    int count = readHighs(bytes, keyed);
    for (int row = 0; row < count; row++) {
      starts[row] = (keyed >>> row & 1) == 0 ? ends[row] : lower[row];
    }
    touched += index.values().approachNear(highs, starts, ends, ranks, lengths, count);
    settle(bytes, keyed, passesEquals, ranks);
  }

  /** Returns the number after the last of these rows. */
  private int readHighs(byte[] bytes, long keyed) {
    for (long rest = keyed; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      highs[row] = SortValue.high(bytes, spans[row]);
    }
    return Long.SIZE - Long.numberOfLeadingZeros(keyed);
  }

  private void settle(byte[] bytes, long keyed, boolean passesEquals, int[] ranks) {
    SortedValues values = index.values();
    for (long rest = keyed; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      ranks[row] =
          values.rank(value.read(bytes, spans[row]), passesEquals, ranks[row], ends[row], cursor);
    }
  }

  void countMisses(long keyed, long matched, JoinStats stats) {
    stats.countMisses(Long.bitCount(comparable & ~keyed), Long.bitCount(keyed & ~matched));
  }
}
