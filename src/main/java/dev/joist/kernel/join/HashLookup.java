package dev.joist.kernel.join;

import dev.joist.kernel.row.RowBatch;
import java.util.Arrays;

/**
 * Probes a {@link HashTable} with a batch of keys. Each step is a loop with almost no branches, so
 * the cache misses of different keys overlap instead of following one another. For one thread.
 */
final class HashLookup {
  /** The index of fewer rows than this stays in the cache by itself. */
  private static final int MIN_FILTERED_ROWS = 1 << 16;

  private static final int LINE_BYTES = 64;

  private final HashTable table;
  private final RowBatch firstRows;
  private final boolean matchMissing;
  private final int[] slots = new int[RowBatch.MAX_ROWS];
  private final int[] offsets = new int[RowBatch.MAX_ROWS];
  private final long[] scratch = new long[RowBatch.MAX_ROWS];
  private long found;
  private long repeated;

  /** For each row sought, one up if it was absent and three down if it was found. */
  private long absences;

  /**
   * Accumulates the prefetching loads, so that the compiler cannot drop them. The value is never
   * used.
   */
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

    if (table.rows() >= MIN_FILTERED_ROWS && absences > table.rows() / 4) {
      findFew(sought, table.filter().mayHave(sought, scratch) & sought.matchable(matchMissing));
    } else {
      findAll(sought);
    }
    absences =
        Math.max(0, Math.min(table.rows(), absences + sought.count() - 4L * Long.bitCount(found)));
  }

  private void findFew(RowBatch sought, long candidates) {
    Arrays.fill(offsets, 0);
    long loaded = 0;
    for (long rest = candidates; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      slots[row] = table.home(sought, row);
      loaded += table.entry(slots[row]);
    }
    passOtherHashes(sought, candidates);
    byte[] rows = table.arena().array();
    int reach = Math.min(2 * LINE_BYTES, table.arena().size() / table.rows());
    for (long rest = candidates; rest != 0; rest &= rest - 1) {
      int offset = (int) table.entry(slots[Long.numberOfTrailingZeros(rest)]);
      int end = Math.min(offset + reach, rows.length - 1);
      loaded += rows[offset] + rows[(offset + end) >>> 1] + rows[end];
    }
    touched += loaded;
    for (long rest = candidates; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      slots[row] = table.seek(sought, row, slots[row]);
      long entry = table.entry(slots[row]);
      offsets[row] = (int) entry;
      found |= entry >>> HashTable.OCCUPIED_BIT << row;
      repeated |= (entry >>> HashTable.REPEATED_BIT & 1) << row;
    }
    firstRows.gather(rows, offsets, sought.count());
  }

  private void findAll(RowBatch sought) {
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

  /**
   * Probes linearly, one slot per row in each round, until each row is at a slot that is empty or
   * has its hash bits.
   */
  private void passOtherHashes(RowBatch sought) {
    long moving = 0;
    for (int row = 0; row < sought.count(); row++) {
      moving |= table.hasOtherHash(slots[row], sought.hash(row)) << row;
    }
    passOtherHashesOf(sought, moving);
  }

  private void passOtherHashes(RowBatch sought, long rows) {
    long moving = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      moving |= table.hasOtherHash(slots[row], sought.hash(row)) << row;
    }
    passOtherHashesOf(sought, moving);
  }

  private void passOtherHashesOf(RowBatch sought, long misplaced) {
    for (long moving = misplaced; moving != 0; ) {
      long rest = moving;
      moving = 0;
      for (; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        slots[row] = table.after(slots[row]);
        moving |= table.hasOtherHash(slots[row], sought.hash(row)) << row;
      }
    }
  }

  /**
   * Reads each row's slot. An empty slot yields offset 0, so the table's first row is read and
   * ignored, which avoids a branch.
   */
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

  /**
   * Prefetches each row's first byte, and the byte {@code reach} further on. The result only keeps
   * the loads alive.
   */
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
