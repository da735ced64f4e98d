package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The right's rows in one array, numbered in file order. A row's group is its key's slot in a hash
 * table, or 0 if the join has no key. Once loaded it is only read.
 */
public final class NumberedRows {
  private final JoinCondition condition;
  private final @Nullable HashTable keys;
  private final Bytes arena;
  private int[] offsets = new int[0];
  private int threads = 1;

  /** A bit for each row that can match. */
  private long[] matchable = new long[0];

  /** The groups that have such a row. It is kept only if rows compare more than their keys. */
  private final BitSet groupsPresent = new BitSet();

  /**
   * Items, group after group.
   *
   * @param starts where each group begins among them, and the last ends
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Grouped(int[] items, int[] starts) {}

  public NumberedRows(JoinCondition condition) {
    this.condition = condition;
    keys = condition.hasKey() ? new HashTable(condition, Side.RIGHT) : null;
    arena = keys == null ? new Bytes() : keys.arena();
  }

  /**
   * Replaces the rows, unless they and the algorithm's index of them need more than this much
   * memory.
   */
  public boolean tryLoad(List<Slice> slices, long maxBytes, int threads) throws IOException {
    long rows = Slice.totalRows(slices);
    long freeBytes = maxBytes - rows * condition.needs().bytesPerRow();
    offsets = new int[0];
    groupsPresent.clear();
    if (Slice.totalBytes(slices) > freeBytes) {
      return false;
    }
    this.threads = threads;
    if (keys == null) {
      arena.clear();
      arena.reserve(Slice.totalBytes(slices));
      for (Slice slice : slices) {
        slice.appendTo(arena);
      }
    } else if (!keys.tryLoadKeys(slices, freeBytes, threads)) {
      return false;
    }
    numberAll((int) rows);
    // Only the comparison of spellings needs the rows of each key.
    if (keys != null && condition.right().key().cleans()) {
      keys.listRepeats();
    }
    return true;
  }

  private void numberAll(int rows) {
    offsets = new int[rows];
    matchable = new long[rows / Long.SIZE + 1];
    RowBatch batch = condition.right().newBatch();
    for (int first = 0, at = 0; first < rows; first += batch.count()) {
      at = batch.read(arena, at);
      number(batch, first);
    }
  }

  /** Returns how many threads may index the rows further. */
  int threads() {
    return threads;
  }

  private void number(RowBatch batch, int first) {
    for (int row = 0; row < batch.count(); row++) {
      offsets[first + row] = batch.start(row);
    }
    long comparable = comparable(condition.right(), batch);
    matchable[first / Long.SIZE] = comparable;
    for (long rest = comparesOnlyKeys() ? 0 : comparable; rest != 0; rest &= rest - 1) {
      groupsPresent.set(group(first + Long.numberOfTrailingZeros(rest)));
    }
  }

  private boolean comparesOnlyKeys() {
    return condition.right().comparedCells().isEmpty();
  }

  private long comparable(RowLayout layout, RowBatch rows) {
    long comparable = rows.matchable(condition.matchMissing());
    for (int i = 0; i < layout.comparedCells().size(); i++) {
      comparable &= ~rows.emptyCells(layout.comparedCells().get(i));
    }
    return comparable;
  }

  /** Returns whether it is known that no two rows that can match have one key. */
  public boolean hasUniqueKeys() {
    return keys != null && !keys.hasRepeats();
  }

  public int count() {
    return offsets.length;
  }

  public byte[] bytes() {
    return arena.array();
  }

  public int offset(int row) {
    return offsets[row];
  }

  public Row read(int row, Row into) {
    into.read(arena.array(), offsets[row]);
    return into;
  }

  public boolean canMatch(int row) {
    return (matchable[row / Long.SIZE] >>> row & 1) != 0;
  }

  /** Returns the group of a row that can match. */
  public int group(int row) {
    return keys == null ? 0 : keys.slotOfRow(row);
  }

  /** Returns a number above that of every group. */
  public int groups() {
    return keys == null ? 1 : keys.capacity();
  }

  /** Moves a batch to the rows from one on. */
  public void read(int first, RowBatch into) {
    into.read(arena, offsets[first]);
  }

  /**
   * Sorts items into the groups of their rows, in the order of their numbers. Each row has so many,
   * of which only some may be wanted.
   */
  public Grouped group(int perRow, IntPredicate wanted) {
    int[] starts = new int[groups() + 1];
    for (int item = 0; item < perRow * offsets.length; item++) {
      if (wanted.test(item)) {
        starts[group(item / perRow)]++;
      }
    }
    for (int group = 1; group < starts.length; group++) {
      starts[group] += starts[group - 1];
    }
    int[] items = new int[starts[starts.length - 1]];
    for (int item = perRow * offsets.length - 1; item >= 0; item--) {
      if (wanted.test(item)) {
        items[--starts[group(item / perRow)]] = item;
      }
    }
    return new Grouped(items, starts);
  }

  /** Tells of different keys that cleaning has made equal. */
  public void compareSpellings(MatchConsumer out) {
    if (keys != null) {
      keys.compareSpellings(out);
    }
  }

  public GroupFinder newGroupFinder() {
    return new GroupFinder();
  }

  /** Finds the groups of left rows. For one thread. */
  public final class GroupFinder {
    private final RowBatch firstRows = condition.right().newBatch();
    private final @Nullable HashLookup lookup =
        keys == null ? null : new HashLookup(keys, firstRows, condition.matchMissing());
    private final int[] groups = lookup == null ? new int[RowBatch.MAX_ROWS] : lookup.slots();

    /** Returns the rows of a batch that have every value which a match needs. */
    public long comparable(RowBatch rows) {
      return NumberedRows.this.comparable(condition.left(), rows);
    }

    /**
     * Returns the first right row of each key that was found, in the place of the row sought. The
     * join must have a key.
     */
    public RowBatch firstRows() {
      return firstRows;
    }

    /** Returns the group of each row that was found. */
    public int[] groups() {
      return groups;
    }

    /** Returns those of some rows whose key a right row has that can match. */
    public long find(RowBatch rows, long comparable) {
      if (lookup == null) {
        return comparable;
      }
      lookup.find(rows);
      if (comparesOnlyKeys()) {
        return lookup.found() & comparable;
      }
      long present = 0;
      for (long rest = lookup.found() & comparable; rest != 0; rest &= rest - 1) {
        present |=
            groupsPresent.get(groups[Long.numberOfTrailingZeros(rest)])
                ? Long.lowestOneBit(rest)
                : 0;
      }
      return present;
    }

    /** Returns the group of a row that was found. */
    public int group(int row) {
      return groups[row];
    }
  }
}
