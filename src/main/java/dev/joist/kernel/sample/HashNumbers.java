package dev.joist.kernel.sample;

import java.io.Serializable;
import java.util.Arrays;

/** Numbers different hashes from 0, in the order of first sight. */
public final class HashNumbers implements Serializable {
  public static final int ABSENT = -1;

  private static final long serialVersionUID = 1L;

  /** Each slot has a hash's number plus one, or 0. */
  private int[] slots = new int[16];

  private long[] hashes = new long[8];
  private int size;

  public int add(long hash) {
    int slot = slotOf(hash);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    hashes[size++] = hash;
    slots[slot] = size;
    if (size == hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * size);
      slots = new int[4 * size];
      for (int number = 0; number < size; number++) {
        slots[slotOf(hashes[number])] = number + 1;
      }
    }
    return size - 1;
  }

  /** Returns the number of a hash, or {@link #ABSENT}. */
  public int find(long hash) {
    return slots[slotOf(hash)] - 1;
  }

  private int slotOf(long hash) {
    int slot = (int) hash & (slots.length - 1);
    while (slots[slot] != 0 && hashes[slots[slot] - 1] != hash) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  public long hash(int number) {
    return hashes[number];
  }

  public int size() {
    return size;
  }
}
