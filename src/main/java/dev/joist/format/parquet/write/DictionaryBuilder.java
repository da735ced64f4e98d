package dev.joist.format.parquet.write;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Builds a chunk's dictionary, keeping the values as its page will hold them. Each value has a
 * signature: its length, and its first and last eight bytes. A signature covers a value of up to 16
 * bytes entirely, so most values are hashed and compared without a loop, whose exit the processor
 * would mispredict.
 */
final class DictionaryBuilder {
  private static final int SIGNED_BYTES = 2 * Long.BYTES;
  private static final int SIGNATURE_WORDS = 3;
  private static final int FIRST_SLOTS = 64;

  /** Up to this size the table is kept sparse, so that a search seldom takes a second step. */
  private static final int SPARSE_SLOTS = 1 << 10;

  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private boolean hasLengths;
  private final Bytes values = new Bytes();

  /** For each value: its first bytes, its last, and its {@link Span} among the others. */
  private long[] signatures = new long[SIGNATURE_WORDS];

  /** The hash table. A slot holds a value's number plus one, or 0 if it is empty. */
  private int[] slots = new int[FIRST_SLOTS];

  /** How many of the slots are in use. The rest are left from a larger dictionary. */
  private int capacity = FIRST_SLOTS;

  private int size;

  /** The array of the input dictionary that {@link #renumber} saw last. */
  private byte @Nullable [] source;

  /**
   * Maps a number in that input dictionary to the number here plus one, or to 0 if it has not been
   * looked up.
   */
  private int[] known = new int[0];

  /** Sets whether each value is stored after its length. Call this only while it is empty. */
  void setHasLengths(boolean hasLengths) {
    this.hasLengths = hasLengths;
  }

  /** Returns a value's number, which is the next one if it is new. */
  int add(byte[] bytes, int from, int to) {
    int length = to - from;
    long mask = Swar.firstBytes(Math.min(Long.BYTES, length));
    long first = Swar.word(bytes, from) & mask;
    long last = Swar.word(bytes, Math.max(from, to - Long.BYTES)) & mask;
    int slot = home(first, last, bytes, from, to);
    for (int entry = slots[slot]; entry != 0; entry = slots[slot]) {
      int at = SIGNATURE_WORDS * (entry - 1);
      long span = signatures[at + 2];
      if (((signatures[at] ^ first) | (signatures[at + 1] ^ last) | (Span.length(span) ^ length))
              == 0
          && (length <= SIGNED_BYTES
              || Arrays.equals(
                  values.array(), Span.start(span), Span.end(span), bytes, from, to))) {
        return entry - 1;
      }
      slot = (slot + 1) & (capacity - 1);
    }
    return insert(slot, first, last, bytes, from, to);
  }

  /**
   * Does what {@link #add} does, for a value of a column whose width is at most eight bytes. Its
   * search touches far less memory, since the values themselves are compact.
   */
  int addNarrow(byte[] bytes, int from, int width) {
    long mask = Swar.firstBytes(width);
    long value = Swar.word(bytes, from) & mask;
    int slot = home(value, value, bytes, from, from + width);
    for (int entry = slots[slot]; entry != 0; entry = slots[slot]) {
      if ((Swar.word(values.array(), (entry - 1) * width) & mask) == value) {
        return entry - 1;
      }
      slot = (slot + 1) & (capacity - 1);
    }
    return insert(slot, value, value, bytes, from, from + width);
  }

  /**
   * Appends this dictionary's numbers for the selected rows of a dictionary-encoded vector. Each
   * distinct value is looked up only once.
   */
  void renumber(ColumnVector column, long rows, IntList numbers) {
    if (source != column.bytes()) {
      source = column.bytes();
      known = new int[column.dictionarySize()];
    }
    int[] theirs = column.numbers();
    int next = numbers.extend(Long.bitCount(rows));
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      if (known[theirs[row]] == 0) {
        known[theirs[row]] = 1 + add(column.bytes(), column.start(row), column.end(row));
      }
      numbers.set(next++, known[theirs[row]] - 1);
    }
  }

  /**
   * Returns a value's first slot, by Fibonacci hashing, which spreads consecutive numbers such as
   * dates with few collisions.
   */
  private int home(long first, long last, byte[] bytes, int from, int to) {
    long folded =
        to - from > SIGNED_BYTES ? Swar.hash(bytes, from, to) : first + (first ^ last) * GOLDEN;
    return (int) ((folded * GOLDEN) >>> Long.numberOfLeadingZeros(capacity - 1));
  }

  private int insert(int slot, long first, long last, byte[] bytes, int from, int to) {
    if (hasLengths) {
      values.addInt(to - from);
    }
    values.add(bytes, from, to);
    int at = SIGNATURE_WORDS * size;
    signatures = at < signatures.length ? signatures : Arrays.copyOf(signatures, 2 * at);
    signatures[at] = first;
    signatures[at + 1] = last;
    signatures[at + 2] = Span.of(values.size() - (to - from), values.size());
    slots[slot] = ++size;
    if (size > capacity / (capacity < SPARSE_SLOTS ? 16 : 2)) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    emptySlots(2 * capacity);
    for (int number = 0; number < size; number++) {
      int at = SIGNATURE_WORDS * number;
      long span = signatures[at + 2];
      int slot =
          home(
              signatures[at], signatures[at + 1], values.array(), Span.start(span), Span.end(span));
      while (slots[slot] != 0) {
        slot = (slot + 1) & (capacity - 1);
      }
      slots[slot] = number + 1;
    }
  }

  private void emptySlots(int count) {
    capacity = count;
    if (slots.length < count) {
      slots = new int[count];
    } else {
      Arrays.fill(slots, 0, count, 0);
    }
  }

  /** Returns where the value of a number lies in {@link #values}. */
  long span(int number) {
    return signatures[SIGNATURE_WORDS * number + 2];
  }

  int size() {
    return size;
  }

  Bytes values() {
    return values;
  }

  long memoryBytes() {
    return values.size()
        + (long) Long.BYTES * SIGNATURE_WORDS * size
        + (long) Integer.BYTES * capacity;
  }

  void clear() {
    emptySlots(FIRST_SLOTS);
    values.clear();
    size = 0;
    source = null;
  }
}
