package dev.joist.kernel.join;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;

/**
 * Counts rows by key, with several independent counters (lanes) for each key, and keeps the first
 * row of each key in each lane. Unlike a {@link HashTable} it grows with the keys and not the rows,
 * so a hot key costs no extra memory.
 */
public final class KeyCounter {
  static final int NOT_FOUND = -1;

  private final int lanes;
  private final Bytes arena = new Bytes();

  /** Hash bits in the high half, and the key's number plus one in the low. */
  private long[] slots = new long[64];

  private int[] keyRows = new int[32];
  private int[] firstRows;
  private long[] counts;
  private int keys;

  public KeyCounter(int lanes) {
    this.lanes = lanes;
    firstRows = new int[keyRows.length * lanes];
    counts = new long[keyRows.length * lanes];
  }

  public void clear() {
    Arrays.fill(slots, 0);
    Arrays.fill(counts, 0, keys * lanes, 0);
    arena.clear();
    keys = 0;
  }

  /** Counts a row in each lane whose bit is set, and returns its key's number. */
  public int add(Row row, long hash, int laneBits) {
    if (keys == keyRows.length) {
      grow();
    }
    int slot = seek(row, hash);
    int kept = NOT_FOUND;
    if (slots[slot] == 0) {
      keyRows[keys++] = arena.size();
      if (laneBits == 0) {
        row.writeHead(arena);
      } else {
        kept = keep(row);
      }
      slots[slot] = hash << 32 | keys;
    }
    int key = (int) slots[slot] - 1;
    for (int rest = laneBits; rest != 0; rest &= rest - 1) {
      int cell = key * lanes + Integer.numberOfTrailingZeros(rest);
      if (counts[cell]++ == 0) {
        kept = kept == NOT_FOUND ? keep(row) : kept;
        firstRows[cell] = kept;
      }
    }
    return key;
  }

  private int keep(Row row) {
    int start = arena.size();
    row.write(arena);
    return start;
  }

  int find(Row row, long hash) {
    return (int) slots[seek(row, hash)] - 1;
  }

  private int seek(Row row, long hash) {
    int slot = Swar.spread((int) hash, slots.length);
    while (slots[slot] != 0
        && ((int) (slots[slot] >>> 32) != (int) hash
            || !row.hasKeyOf(arena.array(), keyRows[(int) slots[slot] - 1]))) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private void grow() {
    keyRows = Arrays.copyOf(keyRows, keys * 2);
    firstRows = Arrays.copyOf(firstRows, keys * 2 * lanes);
    counts = Arrays.copyOf(counts, keys * 2 * lanes);
    long[] old = slots;
    slots = new long[old.length * 2];
    for (long entry : old) {
      if (entry != 0) {
        int slot = Swar.spread((int) (entry >>> 32), slots.length);
        while (slots[slot] != 0) {
          slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
      }
    }
  }

  public int keys() {
    return keys;
  }

  long count(int key, int lane) {
    return counts[key * lanes + lane];
  }

  /** Returns a count and sets it to zero. */
  long take(int key, int lane) {
    long count = count(key, lane);
    counts[key * lanes + lane] = 0;
    return count;
  }

  void readFirstRow(int key, int lane, Row into) {
    into.read(arena.array(), firstRows[key * lanes + lane]);
  }

  /** The bytes in use, allowing for arrays that have just doubled. */
  long memoryBytes() {
    return 2 * (arena.size() + keys * (20L + 12L * lanes));
  }
}
