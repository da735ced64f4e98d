package dev.joist.kernel;

import java.io.Serializable;

/** How often each key of a {@link HashTable} was found: never, once, or more. Two bits a slot. */
public final class Hits implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final long ONCE_BITS = 0x5555555555555555L;

  private final long[] bits;

  Hits(int slots) {
    bits = new long[slots / 32 + 1];
  }

  void hit(int slot) {
    long once = 1L << (2 * slot);
    long word = bits[slot >>> 5];
    bits[slot >>> 5] = word | once | (word & once) << 1;
  }

  /** 0, 1, or 2 for two or more. */
  int count(int slot) {
    return Long.bitCount((bits[slot >>> 5] >>> (2 * slot)) & 3);
  }

  /** The hits of two tasks on equal tables. Neither is changed. */
  public Hits plus(Hits other) {
    Hits sum = new Hits((bits.length - 1) * 32);
    for (int i = 0; i < bits.length; i++) {
      sum.bits[i] = bits[i] | other.bits[i] | (bits[i] & other.bits[i] & ONCE_BITS) << 1;
    }
    return sum;
  }
}
