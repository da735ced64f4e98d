package dev.joist.kernel.similar;

import dev.joist.kernel.row.Swar;

/**
 * The different terms of one row. A term is a run of characters, a word or a whole value, and is
 * known by some bits of its hash. For one thread.
 */
final class Terms {
  /** The runs by which two rows' cosine is taken have so many characters. */
  static final int GRAM = 3;

  private static final long OF_WORDS = 0x5851F42D4C957F2DL;
  private static final int MAX_LISTED_WORDS = 16;
  private static final int MAX_LISTED_LETTERS = 14;
  private static final int SLOTS_PER_COLUMN = 1 << 10;

  private final int shift;
  private final int oneRunIn;
  private final int[] terms;
  private final short[] slots;
  private final short[] usedSlots;
  private final int[] runs = new int[2 * Text.MAX_CHARS];
  private int size;
  private int base;

  Terms(int bits, int columns, int oneRunIn) {
    this.oneRunIn = oneRunIn;
    shift = Long.SIZE - bits;
    slots = new short[Integer.highestOneBit(2 * columns - 1) * SLOTS_PER_COLUMN];
    terms = new int[slots.length / 2];
    usedSlots = new short[terms.length];
  }

  int size() {
    return size;
  }

  int get(int place) {
    return terms[place];
  }

  private int slotOf(int term) {
    int slot = term & (slots.length - 1);
    while (slots[slot] != 0 && terms[slots[slot] - 1] != term) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  /** Returns a term's place, or -1. */
  int find(int term) {
    return slots[slotOf(term)] - 1;
  }

  private void add(int term) {
    int slot = slotOf(term);
    if (slots[slot] == 0) {
      usedSlots[size] = (short) slot;
      terms[size++] = term;
      slots[slot] = (short) size;
    }
  }

  private void clear() {
    while (size > 0) {
      slots[usedSlots[--size]] = 0;
    }
  }

  /** Takes the runs of all columns, so that values in each other's place still share theirs. */
  Terms ofGrams(Values values) {
    return ofRuns(values, GRAM, 0);
  }

  Terms ofGrams(Text text) {
    clear();
    addRuns(text, GRAM, 0, 1);
    return this;
  }

  /**
   * Takes the terms under which a row is listed. Each key has its own, and so its own lists. They
   * are numbered after all the others, whose counts they would blur.
   */
  Terms ofIndex(Values values, Breadth breadth, long keyHash) {
    base = 1 << (Long.SIZE - shift);
    ofRuns(values, breadth.runLength(), keyHash);
    if (breadth.listsUnits() && values.columns() == 1) {
      addWords(values.column(0), keyHash);
    }
    for (int column = 0;
        breadth.listsUnits() && values.columns() > 1 && column < values.columns();
        column++) {
      Text value = values.column(column);
      if (!value.isEmpty()) {
        add(base + (int) (value.hash(1, value.end(), keyHash) >>> shift));
      }
    }
    base = 0;
    return this;
  }

  /**
   * Adds each short word, whole and less each of its letters. Two spellings that are one slip apart
   * share one of those, which far fewer rows have than any of their runs.
   */
  private void addWords(Text text, long seed) {
    char[] chars = text.chars();
    for (int word = 0; word < Math.min(text.words(), MAX_LISTED_WORDS); word++) {
      int from = text.start(word);
      int to = text.end(word);
      for (int left = to - from > MAX_LISTED_LETTERS || text.isDigits(word) ? to : from;
          left <= to;
          left++) {
        long hash = seed;
        for (int at = from; at < to; at++) {
          hash = at == left ? hash : (hash + chars[at]) * OF_WORDS;
        }
        add(base + (int) (Swar.mix(hash) >>> shift));
      }
    }
  }

  private Terms ofRuns(Values values, int length, long seed) {
    clear();
    for (int column = 0; column < values.columns(); column++) {
      addRuns(values.column(column), length, seed, oneRunIn);
    }
    return this;
  }

  private void addRuns(Text text, int length, long seed, int oneIn) {
    char[] chars = text.chars();
    long mask = -1L >>> (Long.SIZE - Character.SIZE * length);
    long run = 0;
    int count = 0;
    for (int at = 0; at <= text.end(); at++) {
      run = (run << Character.SIZE | chars[at]) & mask;
      long hash = Swar.mix(run + seed);
      runs[count] = base + (int) (hash >>> shift);
      // Keeps the run or not, with no branch that the processor would guess wrongly.
      count += ((((int) hash & (oneIn - 1)) - 1) & (length - 2 - at)) >>> 31;
    }
    for (int i = 0; i < count; i++) {
      add(runs[i]);
    }
  }

  /** Takes a name's words, or the whole values of a record. */
  Terms ofUnits(Values values) {
    clear();
    for (int word = 0; values.columns() == 1 && word < values.column(0).words(); word++) {
      add(ofWord(values.column(0), word));
    }
    for (int column = 0; values.columns() > 1 && column < values.columns(); column++) {
      add(ofValue(values, column));
    }
    return this;
  }

  int ofWord(Text text, int word) {
    return (int) (text.hash(text.start(word), text.end(word), OF_WORDS) >>> shift);
  }

  int ofValue(Values values, int column) {
    Text text = values.column(column);
    return (int) (text.hash(1, text.end(), column) >>> shift);
  }
}
