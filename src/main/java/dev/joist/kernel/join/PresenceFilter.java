package dev.joist.kernel.join;

import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Swar;

/**
 * Tells most keys that a {@link HashTable} lacks. It is a sixteenth of the index's size, so it may
 * stay in the processor's cache where the index does not.
 */
final class PresenceFilter {
  private static final int KEYS_PER_WORD = 8;

  private final long[] words;

  /** A filter of the keys in some slots, whose high halves have bits of their hashes. */
  PresenceFilter(long[] slots, int capacity, int keys) {
    words = new long[keys / KEYS_PER_WORD + 1];
    // In short calls, which the JIT compiles much sooner than it does a loop that is running.
    for (int from = 0; from < capacity; from += RowBatch.MAX_ROWS) {
      add(slots, from, Math.min(capacity, from + RowBatch.MAX_ROWS));
    }
  }

  private void add(long[] slots, int from, int to) {
    for (int slot = from; slot < to; slot++) {
      long mixed = mix(slots[slot]);
      words[word(mixed)] |= bits(mixed);
    }
  }

  /**
   * Leaves out a slot's two flags. The keys of one partition share their next bits, so the rest are
   * mixed.
   */
  private static long mix(long hash) {
    return (hash << 2 >>> (Integer.SIZE + 2)) * 0x9E3779B97F4A7C15L;
  }

  private int word(long mixed) {
    return Swar.spread((int) (mixed >>> Integer.SIZE), words.length);
  }

  private static long bits(long mixed) {
    return 1L << (mixed >>> 26) | 1L << (mixed >>> 20) | 1L << (mixed >>> 14);
  }

  /** Returns the rows whose key the table may have. The array is for scratch. */
  long mayHave(RowBatch sought, long[] scratch) {
    int count = sought.count();
    for (int row = 0; row < count; row++) {
      scratch[row] = word(mix(sought.hash(row)));
    }
    // The shorter this loop, the more of its cache misses overlap.
    for (int row = 0; row < count; row++) {
      scratch[row] = words[(int) scratch[row]];
    }
    long present = 0;
    for (int row = 0; row < count; row++) {
      present |= (Long.bitCount(bits(mix(sought.hash(row))) & ~scratch[row]) - 1L) >>> 63 << row;
    }
    return present;
  }
}
