package dev.joist.kernel.join;

import dev.joist.kernel.row.Swar;

/** How often each key of a {@link HashTable} was found: never, once, or more. Two bits a slot. */
public final class MatchCounts {
  private static final long ONCE_BITS = 0x5555555555555555L;

  private final byte[] bits;

  public MatchCounts(int slots) {
    bits = new byte[(slots / 32 + 1) * Long.BYTES];
  }

  /** Counts the slots of a set of a batch's rows. */
  public void increment(int[] slots, long rows) {
    // Most counts soon reach two and need no store. The others are found with no branch, so that
    // the cache misses overlap.
    long belowTwo = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int slot = slots[row];
      belowTwo |= (~bits[slot >>> 2] >> (2 * (slot & 3) + 1) & 1L) << row;
    }
    for (; belowTwo != 0; belowTwo &= belowTwo - 1) {
      increment(slots[Long.numberOfTrailingZeros(belowTwo)]);
    }
  }

  public void increment(int slot) {
    int once = 1 << (2 * (slot & 3));
    int four = bits[slot >>> 2];
    bits[slot >>> 2] = (byte) (four | once | (four & once) << 1);
  }

  /** 0, 1, or 2 for two or more. */
  public int count(int slot) {
    return Integer.bitCount((bits[slot >>> 2] >> (2 * (slot & 3))) & 3);
  }

  public byte[] bytes() {
    return bits;
  }

  /** Merges the {@link #bytes} of another task's counts for an identical table. */
  public void add(byte[] others) {
    for (int at = 0; at < bits.length; at += Long.BYTES) {
      long own = Swar.word(bits, at);
      long other = Swar.word(others, at);
      Swar.setWord(bits, at, own | other | (own & other & ONCE_BITS) << 1);
    }
  }
}
