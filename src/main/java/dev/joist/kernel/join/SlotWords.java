package dev.joist.kernel.join;

import dev.joist.kernel.row.RowBatch;
import java.util.Arrays;

/**
 * A few longs for each slot, which are zero until set. Several users may each have a part of them.
 * A slot's words lie side by side, so one cache miss brings all its parts.
 */
public final class SlotWords {
  /**
   * An array's header has two words. With these, slots begin as far into a line of the cache as it
   * does.
   */
  private static final int PADDING = 2;

  private int width;
  private long[] words = new long[0];

  /** The words that one user has in every slot. */
  public final class Part {
    private final int first;
    private final int count;

    private Part(int first, int count) {
      this.first = first;
      this.count = count;
    }

    /**
     * Returns where a slot's first word is in {@link #array}. It is past the end if the slot is too
     * high to have been set.
     */
    public int index(int slot) {
      return PADDING + width * slot + first;
    }

    /** Returns the words of all slots and parts, until the next {@link #set}. */
    public long[] array() {
      return words;
    }

    public long get(int slot, int word) {
      return index(slot) < words.length ? words[index(slot) + word] : 0;
    }

    public void set(int slot, int word, long value) {
      if (index(slot) >= words.length) {
        words = Arrays.copyOf(words, PADDING + width * (slot + slot / 2 + RowBatch.MAX_ROWS));
      }
      words[index(slot) + word] = value;
    }

    public void clear(int slot) {
      for (int word = 0; word < count && index(slot) < words.length; word++) {
        words[index(slot) + word] = 0;
      }
    }
  }

  /** Adds so many words to every slot. All parts must be added before any word is set. */
  public Part addPart(int count) {
    width += count;
    return new Part(width - count, count);
  }

  /** Returns the words of one slot, in all parts. */
  public int width() {
    return width;
  }

  /** Sets every word to zero, with room for so many slots. */
  public void reset(int slots) {
    // Release the old array first, so that the heap need not hold both.
    words = new long[0];
    words = new long[PADDING + width * slots];
  }
}
