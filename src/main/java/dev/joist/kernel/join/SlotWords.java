package dev.joist.kernel.join;

import dev.joist.kernel.row.RowBatch;
import java.util.Arrays;

/**
 * A few longs for each slot, side by side so that they share a cache line. They are zero until set.
 */
public final class SlotWords {
  private final int width;
  private final int[] starts = new int[RowBatch.MAX_ROWS];
  private long[] words = new long[0];

  @SuppressWarnings("unused") // Keeps the prefetching loads from being optimized away.
  private long touched;

  public SlotWords(int width) {
    this.width = width;
  }

  public long get(int slot, int word) {
    return width * slot < words.length ? words[width * slot + word] : 0;
  }

  public void set(int slot, int word, long value) {
    if (width * slot >= words.length) {
      words = Arrays.copyOf(words, width * (slot + slot / 2 + RowBatch.MAX_ROWS));
    }
    words[width * slot + word] = value;
  }

  /**
   * Returns all the words, slot after slot, with room for those of a set of rows' slots, which it
   * prefetches.
   */
  public long[] prefetch(int[] slots, long rows) {
    int count = 0;
    int last = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int slot = slots[Long.numberOfTrailingZeros(rest)];
      last = Math.max(last, slot);
      starts[count++] = width * slot;
    }
    set(last, 0, get(last, 0));
    // The shorter this loop, the more of its cache misses overlap. A slot may lie across two lines.
    long loaded = 0;
    for (int i = 0; i < count; i++) {
      loaded += words[starts[i]] + words[starts[i] + width - 1];
    }
    touched += loaded;
    return words;
  }

  public void clear(int slot) {
    for (int word = 0; word < width && width * slot < words.length; word++) {
      words[width * slot + word] = 0;
    }
  }
}
