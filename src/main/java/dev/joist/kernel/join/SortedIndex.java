package dev.joist.kernel.join;

import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.Segments;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.SortedValues;
import dev.joist.kernel.row.Row;
import java.util.Arrays;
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
  /** What a point takes here. */
  public static final int POINT_BYTES = 48;

  /** Returns what a row takes here, beyond what it would in a hash table. */
  public static int extraBytesPerRow(RangeCondition range) {
    return range instanceof RangeCondition.Overlap overlap
        ? (overlap.left() == RangeCondition.Form.POINT ? 120 : 144)
        : POINT_BYTES;
  }

  /** Sorts rows by the points or the ranges in one of their cells. */
  public static SortedIndex of(NumberedRows rows, Row cursor, int cell, RangeCondition range) {
    return range instanceof RangeCondition.Overlap overlap
        ? ofRanges(rows, cursor, cell, overlap)
        : ofPoints(rows, cursor, cell);
  }

  public static SortedIndex ofPoints(NumberedRows rows, Row cursor, int cell) {
    long[] spans = new long[rows.count()];
    Arrays.setAll(spans, number -> rows.read(number, cursor).cell(cell));
    NumberedRows.Grouped grouped = rows.group(1, rows::canMatch);
    return new SortedIndex(
        rows,
        grouped.starts(),
        new SortedValues(
            rows.bytes(), spans, new BitSet(), grouped.items(), grouped.starts(), rows.threads()),
        null);
  }

  /** Leaves out the ranges that are empty. */
  private static SortedIndex ofRanges(
      NumberedRows rows, Row cursor, int cell, RangeCondition.Overlap overlap) {
    RangeCondition.Form form = overlap.right();
    long[] spans = new long[2 * rows.count()];
    BitSet above = new BitSet();
    SortValue from = new SortValue();
    SortValue to = new SortValue();
    byte[] bytes = rows.bytes();
    for (int number = 0; number < rows.count(); number++) {
      long range = rows.read(number, cursor).cell(cell);
      if (rows.canMatch(number)
          && form.reaches(
              to.read(bytes, form.last(bytes, range)),
              from.read(bytes, form.first(bytes, range)))) {
        spans[2 * number] = form.first(bytes, range);
        spans[2 * number + 1] = form.last(bytes, range);
        above.set(2 * number + 1, form.includesEnd());
      }
    }
    NumberedRows.Grouped grouped = rows.group(2, item -> spans[item] != 0);
    SortedValues values =
        new SortedValues(bytes, spans, above, grouped.items(), grouped.starts(), rows.threads());
    return new SortedIndex(
        rows, grouped.starts(), values, new Segments(values, rows.count(), overlap.left()));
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
