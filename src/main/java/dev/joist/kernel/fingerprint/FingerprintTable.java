package dev.joist.kernel.fingerprint;

import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Swar;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The fingerprint of each key's row on one side of a diff, and whether the other side has the same.
 * Thread-safe, for one {@link FingerprintPass} at a time.
 *
 * <p>It knows keys only by their hashes. Keys that share one, and those for which it has no room,
 * are just never found equal.
 */
public final class FingerprintTable {
  private static final VarHandle WORDS = MethodHandles.arrayElementVarHandle(long[].class);

  /**
   * An entry is a head and a fingerprint. The head is a key's hash, with a state in its low bits.
   */
  private static final int ENTRY_WORDS = 2;

  private static final long STATES = 7;
  private static final long HELD = 1;
  private static final long UNEQUAL = 2;
  private static final long EQUAL = 3;
  private static final long TAKEN = 4;

  /** Most searches end within so many words, the size of a cache line. */
  private static final int LINE_WORDS = 8;

  private static final int MAX_PROBES = 128;
  private static final int ABSENT = -1;

  private final KeyedHash hash = KeyedHash.draw();
  private final long[] words;
  private final int entries;
  private volatile boolean spoiled;

  /** A table for about so many rows, which must {@link #fit}. */
  public FingerprintTable(long rows) {
    entries = (int) entries(rows);
    words = new long[ENTRY_WORDS * (entries + MAX_PROBES)];
  }

  private static long entries(long rows) {
    return rows + rows / 2 + 1;
  }

  public static boolean fit(long rows, long maxBytes) {
    return ENTRY_WORDS * entries(rows) <= Math.min(maxBytes / Long.BYTES, Integer.MAX_VALUE / 2);
  }

  KeyedHash hash() {
    return hash;
  }

  /**
   * Returns whether a key repeated after one of its rows had been found equal. The diff then lacks
   * a row that its error must count.
   */
  public boolean isSpoiled() {
    return spoiled;
  }

  private int home(long key) {
    return ENTRY_WORDS * Swar.spread((int) (key >>> Integer.SIZE), entries);
  }

  /**
   * Reads where each row's search begins, so that their cache misses overlap. The result means
   * nothing.
   */
  long prefetch(RowBatch rows) {
    long any = 0;
    for (int row = 0; row < rows.count(); row++) {
      int at = home(rows.hash(row));
      any |= words[at] | words[at + LINE_WORDS - 1];
    }
    return any;
  }

  void put(long key, long fingerprint) {
    long head = key & ~STATES;
    for (int at = home(key), end = at + ENTRY_WORDS * MAX_PROBES; at < end; at += ENTRY_WORDS) {
      long found =
          words[at] != 0 ? words[at] : (long) WORDS.compareAndExchange(words, at, 0L, head | HELD);
      if (found == 0) {
        words[at + 1] = fingerprint;
        return;
      }
      if ((found & ~STATES) == head) {
        WORDS.setVolatile(words, at, head | UNEQUAL);
        return;
      }
    }
  }

  private int find(long key) {
    for (int at = home(key), end = at + ENTRY_WORDS * MAX_PROBES;
        at < end && words[at] != 0;
        at += ENTRY_WORDS) {
      if (((words[at] ^ key) & ~STATES) == 0) {
        return at;
      }
    }
    return ABSENT;
  }

  /** Returns whether a row of the other side equals the only row of its key here. */
  boolean compare(long key, long fingerprint) {
    int at = find(key);
    if (at == ABSENT) {
      return false;
    }
    long verdict = words[at + 1] == fingerprint ? EQUAL : UNEQUAL;
    return advance(at, key, HELD, verdict, EQUAL) && verdict == EQUAL;
  }

  /** Returns whether a row that was {@link #put} has been found equal. */
  boolean take(long key) {
    int at = find(key);
    return at != ABSENT && advance(at, key, EQUAL, TAKEN, TAKEN);
  }

  /** Moves an entry from one state to another, and returns whether it was in the first. */
  private boolean advance(int at, long key, long from, long to, long spoiling) {
    long head = key & ~STATES;
    long found = (long) WORDS.compareAndExchange(words, at, head | from, head | to) & STATES;
    if (found == spoiling) {
      spoiled = true;
    }
    return found == from;
  }
}
