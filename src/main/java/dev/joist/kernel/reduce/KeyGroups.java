package dev.joist.kernel.reduce;

import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.value.Digits;

/**
 * A hash table that gives each key a slot, and counts its rows. A short key lies in the slot
 * itself, beside the words of a reducer, so most rows cost one cache miss. Slots never move, so the
 * table can grow only while it is empty. For one thread, and fewer than 2^31 rows.
 */
final class KeyGroups {
  /** For its words, and its place in the list of those in use. */
  static final int BYTES_PER_SLOT = 2 * Long.BYTES + Integer.BYTES;

  private static final int WORDS_PER_LINE = 8;

  private static final int IDENTITY = 0;

  /** The word with a key's rows in its high half, and the index of its head in the low. */
  private static final int ROWS_AND_HEAD = 1;

  private static final long ONE_ROW = 1L << Integer.SIZE;

  /**
   * The identity of a short key has this bit, its length and its bytes. That of another is a
   * negative hash.
   */
  private static final long SHORT = 1L << 62;

  /** A search goes on elsewhere after so many slots, since numbers may fill a long run of them. */
  private static final int PROBES_PER_RUN = 8;

  private final boolean hasOneSpelling;
  private final SlotWords words;
  private final SlotWords.Part own;
  private final Bytes heads = new Bytes();
  private final Row head = new Row(0);

  private final long[] identities = new long[RowBatch.MAX_ROWS];

  /** The slot of each key, in the order that they first came. */
  private int[] used = new int[0];

  private int capacity;

  /**
   * What moves a search's start on by one slot. A key that is a number begins so many slots from
   * the first: ids that count up then never collide, and take no more of the cache than they must.
   */
  private int oneSlot;

  private int keys;

  @SuppressWarnings("unused") // Keeps the prefetching loads from being optimized away.
  private long touched;

  /** A table that has no slots until it is {@link #reset}. */
  KeyGroups(KeyRule key, SlotWords words) {
    hasOneSpelling = !key.cleans() && !key.matchMissing();
    this.words = words;
    own = words.addPart(2);
  }

  /** Empties the table, and gives it so many slots. */
  void reset(int slots) {
    if (slots != capacity) {
      capacity = slots;
      oneSlot = (int) ((1L << Integer.SIZE) / slots + 1);
      // Prefetching reads past the last slot.
      words.reset(slots + WORDS_PER_LINE);
      used = new int[slots - slots / 4];
    } else {
      for (int key = 0; key < keys; key++) {
        own.clear(used[key]);
      }
    }
    heads.clear();
    keys = 0;
  }

  int capacity() {
    return capacity;
  }

  /** Returns whether the next batch might not fit. */
  boolean isFull() {
    return keys + RowBatch.MAX_ROWS > used.length;
  }

  /**
   * Gives a set of rows their keys' slots. Returns those that spell their key unlike its first row.
   */
  long add(RowBatch batch, long rows, int[] slots) {
    long isLong = identify(batch, slots);
    prefetch(slots, 0, batch.count());
    long away = rows & ~countAtHome(rows & ~isLong, slots, batch.count());
    prefetchAhead(slots, away);
    for (long rest = away; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      slots[row] = seek(batch, row, slots[row]);
      own.array()[own.index(slots[row]) + ROWS_AND_HEAD] += ONE_ROW;
    }
    long respelled = 0;
    for (long rest = hasOneSpelling ? 0 : rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      respelled |= hasLabelOf(batch, row, slots[row]) ? 0 : 1L << row;
    }
    return respelled;
  }

  /**
   * Sets each row's identity, and the slot at which its search begins. Returns the rows whose
   * identity is only a hash.
   */
  private long identify(RowBatch batch, int[] slots) {
    long isLong = 0;
    byte[] bytes = batch.keyBytes();
    for (int row = 0; row < batch.count(); row++) {
      int start = Span.start(batch.key(row));
      int length = Span.length(batch.key(row));
      int place;
      if (length < Long.BYTES) {
        long word = Swar.word(bytes, start) & ~(-1L << (Byte.SIZE * length));
        identities[row] = SHORT | (long) length << 56 | word;
        long number = length == 0 ? -1 : Digits.parse(word, length);
        place = number < 0 ? (int) Swar.mix(Swar.mix(word)) : (int) number * oneSlot;
      } else {
        identities[row] = Swar.hash(bytes, start, start + length) | Long.MIN_VALUE;
        place = (int) identities[row];
        isLong |= 1L << row;
      }
      slots[row] = Swar.spread(place, capacity);
    }
    return isLong;
  }

  /** A slot may lie across two lines of the cache, unless its size divides half a line. */
  private void prefetch(int[] slots, int from, int to) {
    load(slots, from, to, own.index(0));
    if (WORDS_PER_LINE / 2 % words.width() != 0) {
      load(slots, from, to, own.index(1) - 1);
    }
  }

  /** The shorter this loop, the more of its cache misses overlap. */
  private void load(int[] slots, int from, int to, int first) {
    long[] table = own.array();
    int width = words.width();
    long loaded = 0;
    for (int i = from; i < to; i++) {
      loaded += table[first + width * slots[i]];
    }
    touched += loaded;
  }

  /** Few searches go on beyond the next cache line. */
  private void prefetchAhead(int[] slots, long rows) {
    long[] table = own.array();
    long loaded = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int at = own.index(slots[Long.numberOfTrailingZeros(rest)]);
      loaded += table[at + WORDS_PER_LINE];
    }
    touched += loaded;
  }

  /** Counts those of some rows whose slot has their identity, and returns them. */
  private long countAtHome(long rows, int[] slots, int count) {
    long[] table = own.array();
    long right = 0;
    for (int row = 0; row < count; row++) {
      int at = own.index(slots[row]);
      long difference = table[at + IDENTITY] ^ identities[row];
      long isRight = ~(difference | -difference) >>> 63 & rows >>> row;
      table[at + ROWS_AND_HEAD] += isRight * ONE_ROW;
      right |= isRight << row;
    }
    return right;
  }

  /** Returns the slot of a row's key, which it takes if the key has none. */
  private int seek(RowBatch batch, int row, int home) {
    long[] table = own.array();
    long identity = identities[row];
    for (int slot = home, probes = 1; ; slot = after(slot, identity, probes++)) {
      long known = table[own.index(slot) + IDENTITY];
      if (known == identity
          && (identity > 0 || batch.hasKeyOf(row, heads.array(), headStart(slot)))) {
        return slot;
      }
      if (known == 0) {
        return take(slot, batch, row);
      }
    }
  }

  private int after(int slot, long identity, int probes) {
    if (probes % PROBES_PER_RUN == 0) {
      return Swar.spread((int) Swar.mix(Swar.mix(identity) + probes), capacity);
    }
    return slot + 1 == capacity ? 0 : slot + 1;
  }

  private int take(int slot, RowBatch batch, int row) {
    own.set(slot, IDENTITY, identities[row]);
    own.set(slot, ROWS_AND_HEAD, heads.size());
    batch.writeHead(row, heads);
    used[keys++] = slot;
    return slot;
  }

  private int headStart(int slot) {
    return (int) own.get(slot, ROWS_AND_HEAD);
  }

  private boolean hasLabelOf(RowBatch batch, int row, int slot) {
    head.read(heads.array(), headStart(slot));
    return Span.haveSameBytes(
        batch.keyBytes(), batch.labelSpan(row), head.bytes(), head.labelSpan());
  }

  int keys() {
    return keys;
  }

  /**
   * Returns the slot of the key that came after so many others. It is quickest if asked for each in
   * turn.
   */
  int slot(int key) {
    if (key % RowBatch.MAX_ROWS == 0) {
      prefetch(used, key, Math.min(keys, key + RowBatch.MAX_ROWS));
    }
    return used[key];
  }

  long rows(int slot) {
    return own.get(slot, ROWS_AND_HEAD) >>> Integer.SIZE;
  }

  /** Adds the flags, key and label of a slot's first row to a buffer. */
  void writeHead(int slot, Bytes out) {
    out.add(heads.array(), headStart(slot), head.read(heads.array(), headStart(slot)));
  }

  /** Returns the memory of the keys, allowing for an array that has just grown. */
  long keyBytes() {
    return 2L * heads.size();
  }
}
