package dev.joist.kernel.join;

import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.Segments;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.SortedValues;
import dev.joist.kernel.row.Row;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The values of the right's rows, sorted within each key. It is only read.
 *
 * @param groupStarts where each group's values begin, and the last's end
 * @param segments null unless the rows are ranges
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
public record SortedIndex(
    NumberedRows rows, int[] groupStarts, SortedValues values, @Nullable Segments segments) {
  /** Returns what a row takes here, beyond what it would in a hash table. */
  public static int extraBytesPerRow(RangeCondition range) {
    return range instanceof RangeCondition.AsOf ? 48 : 120;
  }

  /** Sorts rows by the points or the ranges in one of their cells. */
  public static SortedIndex of(NumberedRows rows, Row cursor, int cell, RangeCondition range) {
    int perRow = range instanceof RangeCondition.Overlap ? 2 : 1;
    long[] spans = new long[perRow * rows.count()];
    BitSet above = new BitSet();
    SortValue from = new SortValue();
    SortValue to = new SortValue();
    byte[] bytes = rows.bytes();
    for (int number = 0; number < rows.count(); number++) {
      if (rows.canMatch(number)) {
        long value = rows.read(number, cursor).cell(cell);
        long first = range.first(bytes, value);
        if (range instanceof RangeCondition.Overlap between) {
          if (!between.reaches(
              to.read(bytes, between.last(bytes, value)), from.read(bytes, first))) {
            continue;
          }
          spans[2 * number + 1] = between.last(bytes, value);
          above.set(2 * number + 1, between.includesEnd());
        }
        spans[perRow * number] = first;
      }
    }
    NumberedRows.Grouped grouped = rows.group(perRow, item -> spans[item] != 0);
    SortedValues values = new SortedValues(bytes, spans, above, grouped.items(), grouped.starts());
    return new SortedIndex(
        rows, grouped.starts(), values, perRow == 2 ? new Segments(values, rows.count()) : null);
  }

  /**
   * Returns the index of a group's first value that sorts after a given one. Equal ones count as
   * before it if {@code passesEquals}.
   */
  public int rank(int group, SortValue value, boolean passesEquals, SortValue cursor) {
    return values.rank(
        value,
        passesEquals,
        values.approach(value.high(), groupStarts[group], groupStarts[group + 1]),
        groupStarts[group + 1],
        cursor);
  }
}
