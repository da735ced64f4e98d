package dev.joist.kernel.reduce;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;

/**
 * Numbers the keys of rows as they first appear, and counts the rows of each. A short key lies in
 * the table itself, so a row costs one cache miss. For one thread, and fewer than 2^31 rows.
 */
final class KeyGroups {
  /** An entry is a key's identity, and then its rows in the high half and its number in the low. */
  private static final int ENTRY_WORDS = 2;

  private static final long ONE_ROW = 1L << Integer.SIZE;

  /**
   * The identity of a short key has this bit, its length and its bytes. That of another is a
   * negative hash.
   */
  private static final long SHORT = 1L << 62;

  private final boolean hasOneSpelling;
  private final Bytes heads = new Bytes();
  private final Row head = new Row(0);
  private final long[] identities = new long[RowBatch.MAX_ROWS];
  private final int[] homes = new int[RowBatch.MAX_ROWS];
  private long[] entries = new long[ENTRY_WORDS * 4 * RowBatch.MAX_ROWS];
  private int[] headStarts = new int[RowBatch.MAX_ROWS];
  private int keys;

  @SuppressWarnings("unused") // Keeps the prefetching loads from being optimized away.
  private long touched;

  KeyGroups(KeyRule key) {
    hasOneSpelling = !key.cleans() && !key.matchMissing();
  }

  /**
   * Gives a set of rows their keys' numbers. Returns those that spell their key unlike its first
   * row.
   */
  long add(RowBatch batch, long rows, int[] numbers) {
    if (wordsFor(keys + RowBatch.MAX_ROWS) > entries.length) {
      grow();
    }
    long isLong = identify(batch);
    for (long rest = (passOtherKeys(batch.count()) | isLong) & rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      homes[row] = seek(batch, row);
    }
    count(rows, numbers);
    long respelled = 0;
    for (long rest = hasOneSpelling ? 0 : rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      respelled |= hasLabelOf(batch, row, numbers[row]) ? 0 : 1L << row;
    }
    return respelled;
  }

  /** Returns the size of a table that so many keys fill to at most three quarters. */
  private static long wordsFor(int keys) {
    return 2 * Long.highestOneBit(4L * ENTRY_WORDS * keys / 3);
  }

  /**
   * Moves each row on to an entry that has its identity or is empty, and returns those at an empty
   * one. Each round takes one step for every row with no branch, so that the cache misses overlap.
   */
  private long passOtherKeys(int count) {
    long[] table = entries;
    long loaded = 0;
    for (int row = 0; row < count; row++) {
      // A search seldom goes beyond the entry after the next.
      loaded += table[homes[row]] + table[(homes[row] + 3 * ENTRY_WORDS - 1) & (table.length - 1)];
    }
    touched += loaded;
    long moving = 0;
    long empty = 0;
    for (int row = 0; row < count; row++) {
      long known = table[homes[row]];
      moving |= isNotZero(known ^ identities[row]) << row;
      empty |= (isNotZero(known) ^ 1) << row;
    }
    for (long rest = moving & ~empty; rest != 0; rest = moving & ~empty) {
      for (moving = 0; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        homes[row] = after(homes[row]);
        long known = table[homes[row]];
        moving |= isNotZero(known ^ identities[row]) << row;
        empty |= (isNotZero(known) ^ 1) << row;
      }
    }
    return empty;
  }

  private static long isNotZero(long word) {
    return (word | -word) >>> 63;
  }

  private void count(long rows, int[] numbers) {
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      numbers[row] = (int) (entries[homes[row] + 1] += ONE_ROW);
    }
  }

  /** Returns the rows whose identity is only a hash. */
  private long identify(RowBatch batch) {
    long isLong = 0;
    byte[] bytes = batch.keyBytes();
    for (int row = 0; row < batch.count(); row++) {
      long length = Span.length(batch.key(row));
      identities[row] =
          length < Long.BYTES
              ? SHORT
                  | length << 56
                  | (Swar.word(bytes, Span.start(batch.key(row))) & Swar.firstBytes((int) length))
              : batch.hash(row) | Long.MIN_VALUE;
      homes[row] = home(identities[row]);
      isLong |= identities[row] >>> 63 << row;
    }
    return isLong;
  }

  private int home(long identity) {
    return (int) (Swar.mix(Swar.mix(identity)) >>> Integer.SIZE) & (entries.length - ENTRY_WORDS);
  }

  private int after(int at) {
    return (at + ENTRY_WORDS) & (entries.length - 1);
  }

  /** Returns the entry of a row's key, which it makes if there is none. */
  private int seek(RowBatch batch, int row) {
    long identity = identities[row];
    int at = homes[row];
    for (; entries[at] != 0; at = after(at)) {
      if (entries[at] == identity
          && (identity > 0
              || batch.hasKeyOf(row, heads.array(), headStarts[(int) entries[at + 1]]))) {
        return at;
      }
    }
    entries[at] = identity;
    entries[at + 1] = keys;
    headStarts =
        keys + 1 < headStarts.length
            ? headStarts
            : Arrays.copyOf(headStarts, 2 * headStarts.length);
    batch.writeHead(row, heads);
    headStarts[++keys] = heads.size();
    return at;
  }

  private boolean hasLabelOf(RowBatch batch, int row, int key) {
    head.read(heads.array(), headStarts[key]);
    return Span.haveSameBytes(
        batch.keyBytes(), batch.labelSpan(row), head.bytes(), head.labelSpan());
  }

  private void grow() {
    long[] old = entries;
    entries = new long[2 * old.length];
    for (int from = 0; from < old.length; from += ENTRY_WORDS) {
      if (old[from] != 0) {
        int at = home(old[from]);
        while (entries[at] != 0) {
          at = after(at);
        }
        System.arraycopy(old, from, entries, at, ENTRY_WORDS);
      }
    }
  }

  int keys() {
    return keys;
  }

  /** Returns the rows of each key. */
  int[] counts() {
    int[] counts = new int[keys];
    for (int at = 0; at < entries.length; at += ENTRY_WORDS) {
      if (entries[at] != 0) {
        counts[(int) entries[at + 1]] = (int) (entries[at + 1] >>> Integer.SIZE);
      }
    }
    return counts;
  }

  /** Adds the flags, key and label of a key's first row to a buffer. */
  void writeHead(int key, Bytes out) {
    out.add(heads.array(), headStarts[key], headStarts[key + 1]);
  }

  /** Returns the memory that it needs, allowing for arrays that have just grown. */
  long memoryBytes() {
    return 2L * heads.size()
        + wordsFor(keys + RowBatch.MAX_ROWS) * Long.BYTES
        + 3L * Integer.BYTES * keys;
  }

  void clear() {
    Arrays.fill(entries, 0);
    heads.clear();
    keys = 0;
  }
}
