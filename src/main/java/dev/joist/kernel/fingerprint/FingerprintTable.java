package dev.joist.kernel.fingerprint;

import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Swar;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The fingerprint of each key's row on one side of a diff, and whether the other side has the same.
 * Thread-safe, for one pass at a time.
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

  private static final long STATES = 3;
  private static final long HELD = 1;
  private static final long UNEQUAL = 2;
  private static final long EQUAL = 3;

  /** Most searches end within so many words, the size of a cache line. */
  private static final int LINE_WORDS = 8;

  private static final int MAX_PROBES = 128;
  private static final int ABSENT = -1;

  /** The first touch of so much memory takes long, so the tasks share that work by parts. */
  private static final int PARTS = 8;

  /** With a bit for each of these, the doubtful keys fit the processor's cache. */
  private static final int DOUBT_WORDS = 1 << 18;

  private final KeyedHash hash = KeyedHash.draw();
  private final int entriesPerPart;
  private final long[][] parts = new long[PARTS][];
  private final SharedWork allocation;

  /** Once they are collected, a key with no bit here is equal. That saves most rows a search. */
  private final long[] doubtful = new long[DOUBT_WORDS];

  private final SharedWork collection = new SharedWork(PARTS, this::collectDoubtsOf);

  /** For each task of the recorded side, those of each of its splits. */
  private final Map<Integer, Queue<RecordedLines>> lines = new ConcurrentHashMap<>();

  private final AtomicLong unpaired = new AtomicLong();
  private volatile boolean spoiled;

  /** A table for about so many rows, which must {@link #fit}. */
  public FingerprintTable(long rows) {
    int entries = (int) (entries(rows) / PARTS + 1);
    entriesPerPart = entries;
    allocation =
        new SharedWork(PARTS, part -> parts[part] = new long[ENTRY_WORDS * (entries + MAX_PROBES)]);
  }

  private static long entries(long rows) {
    return rows + rows / 2;
  }

  public static boolean fit(long rows, long maxBytes) {
    long words = ENTRY_WORDS * entries(rows);
    return words <= Integer.MAX_VALUE
        && words * Long.BYTES + rows * RecordedLines.BYTES_PER_ROW <= maxBytes;
  }

  KeyedHash hash() {
    return hash;
  }

  Queue<RecordedLines> linesOf(int task) {
    return lines.computeIfAbsent(task, absent -> new ConcurrentLinkedQueue<>());
  }

  /** Makes it ready for a task that puts or compares. */
  void allocate() {
    allocation.finish();
  }

  /** Makes it ready for a task that asks which rows are equal. */
  void collectDoubts() {
    allocation.finish();
    collection.finish();
  }

  /** Counts rows that were found equal, or with a negative number their partners. */
  void countUnpaired(long rows) {
    // A row that a bad value kept out of the table has no doubt on its key.
    if (unpaired.addAndGet(rows) < 0) {
      spoiled = true;
    }
  }

  /** Returns whether a row was taken that the diff must see, as when its key then repeated. */
  public boolean isSpoiled() {
    return spoiled;
  }

  private long[] part(long key) {
    return parts[(int) (key >>> Byte.SIZE) & (PARTS - 1)];
  }

  private int home(long key) {
    return ENTRY_WORDS * Swar.spread((int) (key >>> Integer.SIZE), entriesPerPart);
  }

  /**
   * Reads where each row's search begins, so that their cache misses overlap. The result means
   * nothing.
   *
   * @param homes room for a number for each row
   */
  long prefetch(RowBatch rows, int[] homes) {
    for (int row = 0; row < rows.count(); row++) {
      homes[row] = home(rows.hash(row));
    }
    // The less else this loop does, the more of its reads are under way at once.
    long any = 0;
    for (int row = 0; row < rows.count(); row++) {
      long[] words = part(rows.hash(row));
      any |= words[homes[row]] | words[homes[row] + LINE_WORDS - 1];
    }
    return any;
  }

  void put(long key, long fingerprint) {
    long[] words = part(key);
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
    doubt(key);
  }

  private int find(long[] words, long key) {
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
    long[] words = part(key);
    int at = find(words, key);
    if (at == ABSENT) {
      return false;
    }
    long head = key & ~STATES;
    long verdict = words[at + 1] == fingerprint ? EQUAL : UNEQUAL;
    long state = (long) WORDS.compareAndExchange(words, at, head | HELD, head | verdict) & STATES;
    if (state == EQUAL) {
      spoiled = true;
    }
    return state == HELD && verdict == EQUAL;
  }

  /** Returns the number of a key's bit among the doubtful. */
  static int doubtOf(long key) {
    return (int) (key >>> 11) & (DOUBT_WORDS * Long.SIZE - 1);
  }

  private long doubtBit(int number) {
    return doubtful[number >>> 6] >>> number & 1;
  }

  private void doubt(long key) {
    WORDS.getAndBitwiseOr(doubtful, doubtOf(key) >>> 6, 1L << doubtOf(key));
  }

  private void collectDoubtsOf(int part) {
    long[] words = parts[part];
    for (int at = 0; at < words.length; at += ENTRY_WORDS) {
      // One test for both states, since which entries are empty is hard to predict.
      if (((words[at] ^ (words[at] >>> 1)) & 1) != 0) {
        doubt(words[at]);
      }
    }
  }

  /** Returns the set of those among some recorded rows that need no search to be found equal. */
  long beyondDoubt(int[] doubts) {
    long equal = 0;
    for (int row = 0; row < doubts.length; row++) {
      equal |= (doubtBit(doubts[row]) ^ 1) << row;
    }
    return equal;
  }

  /** Returns whether a row that was {@link #put} has been found equal. */
  boolean isEqual(long key) {
    if (doubtBit(doubtOf(key)) == 0) {
      return true;
    }
    long[] words = part(key);
    int at = find(words, key);
    return at != ABSENT && (words[at] & STATES) == EQUAL;
  }
}
