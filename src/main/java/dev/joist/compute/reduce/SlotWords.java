package dev.joist.compute.reduce;

import dev.joist.kernel.row.RowBatch;
import java.util.Arrays;

/**
 * A few longs for each slot, side by side so that they share a cache line. They are zero until set.
 */
final class SlotWords {
  private final int width;
  private long[] words = new long[0];

  SlotWords(int width) {
    this.width = width;
  }

  long get(int slot, int word) {
    return width * slot < words.length ? words[width * slot + word] : 0;
  }

  void set(int slot, int word, long value) {
    if (width * slot >= words.length) {
      words = Arrays.copyOf(words, width * (slot + slot / 2 + RowBatch.MAX_ROWS));
    }
    words[width * slot + word] = value;
  }

  void clear(int slot) {
    for (int word = 0; word < width && width * slot < words.length; word++) {
      words[width * slot + word] = 0;
    }
  }
}
