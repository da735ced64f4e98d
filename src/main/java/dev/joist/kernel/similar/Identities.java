package dev.joist.kernel.similar;

import dev.joist.kernel.row.Swar;

/** Numbers hashes from 0, in the order in which they are first added. */
final class Identities {
  /** What one takes. */
  static final int BYTES = 24;

  private final int[] slots;
  private final long[] hashes;
  private int size;

  Identities(int most) {
    slots = new int[2 * most + 1];
    hashes = new long[most];
  }

  private int slotOf(long hash) {
    int slot = Swar.spread((int) hash, slots.length);
    while (slots[slot] != 0 && hashes[slots[slot] - 1] != hash) {
      slot = slot + 1 == slots.length ? 0 : slot + 1;
    }
    return slot;
  }

  /** Returns whether it is new. */
  boolean add(long hash) {
    int slot = slotOf(hash);
    if (slots[slot] != 0) {
      return false;
    }
    hashes[size++] = hash;
    slots[slot] = size;
    return true;
  }

  /** Returns the number of a hash, or -1. */
  int find(long hash) {
    return slots[slotOf(hash)] - 1;
  }

  long hash(int number) {
    return hashes[number];
  }

  int size() {
    return size;
  }

  /** Returns in which of so many parts a hash falls. It uses other bits than the slots do. */
  static int part(long hash, int parts) {
    return Swar.spread((int) (hash >>> Integer.SIZE), parts);
  }
}
