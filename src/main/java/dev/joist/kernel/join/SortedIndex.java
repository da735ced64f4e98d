package dev.joist.kernel.join;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.Segments;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.SortedValues;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The build side of a range join: the right's rows in one array, with each key's values sorted. */
public final class SortedIndex implements BuildSide {
  private final JoinCondition condition;
  private final RangeCondition rangeCondition;
  private final @Nullable HashTable keys;
  private final Bytes arena;
  private @Nullable Index index;

  public SortedIndex(JoinCondition condition, RangeCondition rangeCondition) {
    this.condition = condition;
    this.rangeCondition = rangeCondition;
    keys = condition.hasKey() ? new HashTable(condition, Side.RIGHT) : null;
    arena = keys == null ? new Bytes() : keys.arena();
  }

  /**
   * The index over the rows. A row's group is its key's slot in the hash table, or 0 if the join
   * has no key.
   *
   * @param offsets where each row begins
   * @param groupStarts where each group's values begin, and the last's end
   * @param keysPresent the groups that have a row with a value
   * @param segments null unless the rows are ranges
   */
  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  record Index(
      int[] offsets,
      int[] groupStarts,
      BitSet keysPresent,
      SortedValues values,
      @Nullable Segments segments) {}

  /** Returns what a row takes here, beyond what it would in a hash table. */
  public static int extraBytesPerRow(RangeCondition rangeCondition) {
    return rangeCondition instanceof RangeCondition.AsOf ? 48 : 120;
  }

  @Override
  public boolean tryLoad(List<Slice> slices, long maxBytes) throws IOException {
    index = null;
    long rows = Slice.totalRows(slices);
    long freeBytes = maxBytes - rows * extraBytesPerRow(rangeCondition);
    if (keys != null) {
      if (!keys.tryLoad(slices, freeBytes)) {
        return false;
      }
    } else {
      long bytes = Slice.totalBytes(slices);
      if (bytes > freeBytes) {
        return false;
      }
      arena.clear();
      arena.reserve(bytes);
      for (Slice slice : slices) {
        slice.appendTo(arena);
      }
    }
    index = index((int) rows);
    return true;
  }

  private Index index(int rows) {
    int perRow = rangeCondition instanceof RangeCondition.Between ? 2 : 1;
    int[] offsets = new int[rows];
    long[] spans = new long[perRow * rows];
    int[] groupStarts = new int[(keys == null ? 1 : keys.capacity()) + 1];
    BitSet keysPresent = new BitSet();
    BitSet above = new BitSet();
    Row row = condition.right().newRow();
    SortValue from = new SortValue();
    SortValue to = new SortValue();
    byte[] bytes = arena.array();
    for (int number = 0, at = 0; number < rows; number++) {
      offsets[number] = at;
      at = row.read(bytes, at);
      if (condition.canMatch(Side.RIGHT, row)) {
        keysPresent.set(group(number));
        long cell = condition.right().comparedCell(row);
        long first = rangeCondition.first(bytes, cell);
        if (rangeCondition instanceof RangeCondition.Between range) {
          if (!range.reaches(to.read(bytes, range.last(bytes, cell)), from.read(bytes, first))) {
            continue;
          }
          spans[2 * number + 1] = range.last(bytes, cell);
          above.set(2 * number + 1, range.includesEnd());
        }
        spans[perRow * number] = first;
        groupStarts[group(number)] += perRow;
      }
    }
    for (int group = 1; group < groupStarts.length; group++) {
      groupStarts[group] += groupStarts[group - 1];
    }
    int[] items = new int[groupStarts[groupStarts.length - 1]];
    for (int item = spans.length - 1; item >= 0; item--) {
      if (spans[item] != 0) {
        items[--groupStarts[group(item / perRow)]] = item;
      }
    }
    SortedValues values = new SortedValues(bytes, spans, above, items, groupStarts);
    return new Index(
        offsets, groupStarts, keysPresent, values, perRow == 2 ? new Segments(values, rows) : null);
  }

  private int group(int row) {
    return keys == null ? 0 : keys.slotOfRow(row);
  }

  @Override
  public JoinMatcher newMatcher() {
    return new SortedIndexMatcher(condition, rangeCondition, arena, keys, requireNonNull(index));
  }
}
