package dev.joist.kernel.join;

import dev.joist.kernel.row.RowBatch;

/**
 * Looks a batch of keys up in a {@link HashTable}. Each step is a loop with next to no branches, so
 * that its loads overlap where one lookup at a time would wait for each. For one thread.
 */
final class HashLookup {
  private final HashTable table;
  private final RowBatch firstRows;
  private final boolean matchMissing;
  private final int[] slots = new int[RowBatch.MAX_ROWS];
  private final int[] offsets = new int[RowBatch.MAX_ROWS];
  private long found;
  private long repeated;

  /** Means nothing, but must be kept, or the compiler would drop the loads that fill the cache. */
  @SuppressWarnings("unused")
  private long touched;

  /**
   * A lookup that has found nothing yet.
   *
   * @param firstRows gets the first row of each key that is found, in the place of the row sought
   */
  HashLookup(HashTable table, RowBatch firstRows, boolean matchMissing) {
    this.table = table;
    this.firstRows = firstRows;
    this.matchMissing = matchMissing;
  }

  void find(RowBatch sought) {
    found = 0;
    repeated = 0;
    if (table.rows() == 0) {
      return;
    }
    touched += table.touchHomes(sought, slots);
    passOtherHashes(sought);
    readSlots(sought);
    firstRows.gather(table.arena().array(), offsets, sought.count());
    long collided = otherKeys(sought);
    if (collided != 0) {
      for (; collided != 0; collided &= collided - 1) {
        int row = Long.numberOfTrailingZeros(collided);
        slots[row] = table.seek(sought, row, slots[row]);
      }
      readSlots(sought);
      firstRows.gather(table.arena().array(), offsets, sought.count());
    }
  }

  /** Moves each row on, a slot in each round, to one that is empty or has its hash bits. */
  private void passOtherHashes(RowBatch sought) {
    long moving = 0;
    for (int row = 0; row < sought.count(); row++) {
      moving |= table.hasOtherHash(slots[row], sought.hash(row)) << row;
    }
    while (moving != 0) {
      long rest = moving;
      moving = 0;
      for (; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        slots[row] = table.after(slots[row]);
        moving |= table.hasOtherHash(slots[row], sought.hash(row)) << row;
      }
    }
  }

  /** An empty slot leads to the table's first row, which is read for nothing. */
  private void readSlots(RowBatch sought) {
    long occupied = 0;
    long lists = 0;
    for (int row = 0; row < sought.count(); row++) {
      long entry = table.entry(slots[row]);
      offsets[row] = (int) entry;
      occupied |= entry >>> HashTable.OCCUPIED_BIT << row;
      lists |= (entry >>> HashTable.REPEATED_BIT & 1) << row;
    }
    found = occupied & sought.matchable(matchMissing);
    repeated = lists & found;
    touched += touchRows(table.arena().array(), offsets, sought.count(), 32);
  }

  /** Pulls each row's first byte into the cache, and one so far on. The result means nothing. */
  static long touchRows(byte[] bytes, int[] offsets, int count, int reach) {
    long loaded = 0;
    for (int row = 0; row < count; row++) {
      loaded += bytes[offsets[row]] + bytes[Math.min(offsets[row] + reach, bytes.length - 1)];
    }
    return loaded;
  }

  /** Returns the rows whose slot has the same hash bits, but another key. */
  private long otherKeys(RowBatch sought) {
    long others = 0;
    for (long rest = found; rest != 0; rest &= rest - 1) {
      if (!sought.hasKeyOf(Long.numberOfTrailingZeros(rest), firstRows)) {
        others |= Long.lowestOneBit(rest);
      }
    }
    return others;
  }

  /** Returns the rows whose key the table has. */
  long found() {
    return found;
  }

  /** Returns the rows whose key the table has more than once. */
  long repeated() {
    return repeated;
  }

  /** Returns the slot of each row that was found. */
  int[] slots() {
    return slots;
  }
}
