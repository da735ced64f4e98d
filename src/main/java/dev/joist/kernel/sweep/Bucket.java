package dev.joist.kernel.sweep;

import dev.joist.job.Side;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.sort.MergedRuns;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Neighbouring rows of the sorted left side, as many as fit in memory. */
final class Bucket {
  /** For its offset and its first long, and for what a sweep notes of it. */
  private static final int INDEX_BYTES_PER_ROW = 96;

  private final Bytes entries = new Bytes();
  private final Entry cursor;
  private int[] offsets = new int[16];
  private long[] hashes = new long[16];
  private long[] highs = new long[16];
  private int size;

  Bucket(JoinCondition condition, RangeCondition range) {
    cursor = new Entry(condition, range, Side.LEFT);
  }

  /**
   * Replaces the contents with the next rows that fit, and always takes at least one if any is
   * left.
   */
  void fill(MergedRuns<Entry> lefts, long maxBytes) throws IOException {
    entries.clear();
    size = 0;
    for (Entry left = lefts.peek();
        left != null && entries.size() + (long) INDEX_BYTES_PER_ROW * size <= maxBytes;
        left = lefts.peek()) {
      if (size == offsets.length) {
        offsets = Arrays.copyOf(offsets, 2 * size);
        hashes = Arrays.copyOf(hashes, 2 * size);
        highs = Arrays.copyOf(highs, 2 * size);
      }
      offsets[size] = entries.size();
      hashes[size] = left.hash;
      highs[size++] = left.value.high();
      left.write(entries);
      lefts.advance();
    }
  }

  int size() {
    return size;
  }

  /** Returns one row, which is valid until the next call. */
  Entry get(int index) {
    cursor.read(entries.array(), offsets[index]);
    return cursor;
  }

  /**
   * Returns how many rows come before a value of a right row's key.
   *
   * @param value null to compare the keys alone
   * @param orEqual whether those that equal it count too
   */
  int rank(Entry right, @Nullable SortValue value, boolean orEqual) {
    int lower = 0;
    int upper = size;
    while (lower < upper) {
      int middle = (lower + upper) >>> 1;
      if (compare(middle, right, value) < (orEqual ? 1 : 0)) {
        lower = middle + 1;
      } else {
        upper = middle;
      }
    }
    return lower;
  }

  private int compare(int index, Entry right, @Nullable SortValue value) {
    if (hashes[index] != right.hash) {
      return Long.compare(hashes[index], right.hash);
    }
    int keys = right.hasKey() ? get(index).compareKeys(right) : 0;
    if (keys != 0 || value == null) {
      return keys;
    }
    return highs[index] == value.high()
        ? get(index).value.compare(value)
        : Long.compare(highs[index], value.high());
  }
}
