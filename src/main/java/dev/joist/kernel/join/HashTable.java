package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.parallel.ParallelMap;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Swar;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The build side of a join: its encoded rows in one array, and an open-addressed index of their
 * keys. Once loaded it is only read, so threads can share it. On one thread, the same rows in the
 * same order give the same slots on every machine, which lets {@link MatchCounts} be merged.
 */
final class HashTable implements BuildSide {
  static final int NOT_FOUND = -1;

  // A slot holds the offset of its key's first row in the low half. The high half holds hash bits,
  // which settle nearly every comparison without a visit to the row, and two flags.
  static final int OCCUPIED_BIT = 63;
  static final int REPEATED_BIT = 62;
  private static final long OCCUPIED = 1L << OCCUPIED_BIT;
  static final long REPEATED = 1L << REPEATED_BIT;
  private static final long TAG = 0xBFFFFFFF00000000L;

  /** Many rows may have few keys, so a larger index is made only when this one proves too small. */
  private static final int FIRST_TRY_SLOTS = 6 << 20;

  /** An index with fewer slots mostly stays in the cache, so it is not worth shrinking. */
  private static final int MIN_SHRUNK_SLOTS = 1 << 18;

  /** Fewer rows are not worth a thread. */
  private static final int MIN_ROWS_PER_THREAD = 1 << 12;

  private final JoinCondition condition;
  private final Side side;
  private final Row row;
  private final RowBatch ahead;
  private final int[] homes = new int[RowBatch.MAX_ROWS];
  private final boolean matchMissing;
  private final Bytes arena = new Bytes();
  private long[] slots = new long[0];
  private int capacity;
  private int rows;
  private int keys;
  private int[] slotOfRow = new int[0];

  /** The offset of the first row of each of the {@link BuildParts}. */
  private int[] partOffsets = new int[0];

  /** For a repeated key's slot: first its number of rows, and then its place in {@link #lists}. */
  private int[] listOfSlot = new int[0];

  /** For each repeated key, its number of rows and then their offsets, in the order loaded. */
  private int[] lists = new int[0];

  /** The size that {@link #lists} needs. */
  private int listed;

  /** Made once a lookup finds that most keys are absent. */
  private @Nullable PresenceFilter filter;

  @SuppressWarnings("unused") // Keeps the prefetching loads from being optimized away.
  private long touched;

  HashTable(JoinCondition condition, Side side) {
    this.condition = condition;
    this.side = side;
    row = condition.layout(side).newRow();
    ahead = condition.layout(side).newBatch();
    matchMissing = condition.matchMissing();
  }

  /** Arrays are reused, as a task loads many partitions in turn. */
  @Override
  public boolean tryLoad(List<Slice> slices, long maxBytes, int threads) throws IOException {
    if (!tryLoadKeys(slices, maxBytes, threads)) {
      return false;
    }
    listRepeats();
    return true;
  }

  /** Likewise, but of each key only the first row can be asked for, until {@link #listRepeats}. */
  boolean tryLoadKeys(List<Slice> slices, long maxBytes, int maxThreads) throws IOException {
    long rowCount = Slice.totalRows(slices);
    long freeBytes = maxBytes - Slice.totalBytes(slices) - Integer.BYTES * rowCount;
    int firstSlots = (int) Math.min(2 * rowCount + 2, FIRST_TRY_SLOTS);
    if ((long) Long.BYTES * firstSlots > freeBytes) {
      return false;
    }
    filter = null;
    rows = (int) rowCount;
    partOffsets = new int[rows / BuildParts.MIN_ROWS + 1];
    int threads =
        Math.max(1, Math.min(Math.min(maxThreads, slices.size()), rows / MIN_ROWS_PER_THREAD));
    if (!index(slices, firstSlots, threads)) {
      if (Long.BYTES * (rowCount + rowCount / 2) > freeBytes) {
        return false;
      }
      index(slices, rows + rows / 2, threads);
    } else if (capacity >= MIN_SHRUNK_SLOTS && keys < capacity / 32) {
      shrink();
    }
    return listed == 0
        || (long) (Long.BYTES + Integer.BYTES) * capacity + (long) Integer.BYTES * listed
            <= freeBytes;
  }

  /** Returns false if there are too many keys for these slots. */
  private boolean index(List<Slice> slices, int slotCount, int threads) throws IOException {
    capacity = slotCount;
    // Zeroing a new array takes about as long as filling it.
    List<Runnable> clearings = List.of(() -> clearRows(Slice.totalBytes(slices)), this::clearSlots);
    ParallelMap.forEachPart(clearings.size(), threads, part -> clearings.get(part).run());
    if (threads == 1) {
      return indexInOrder(slices);
    }
    arena.extend((int) Slice.totalBytes(slices));
    ParallelIndexer indexer = new ParallelIndexer(this, condition.layout(side), slots, slotOfRow);
    indexer.index(slices, threads);
    keys = indexer.keys();
    listed = 2 * indexer.repeatedKeys() + indexer.repeats();
    return keys <= maxKeys();
  }

  /**
   * Moves few keys into a small index. In a large one each would have a line of the cache to
   * itself, and another in every array that is indexed by slot.
   */
  private void shrink() {
    long[] old = slots;
    int oldCapacity = capacity;
    capacity = 4 * keys + 2;
    slots = new long[capacity];
    int[] offset = new int[1];
    for (int from = 0; from < oldCapacity; from++) {
      if (old[from] != 0) {
        offset[0] = (int) old[from];
        ahead.gather(arena.array(), offset, 1);
        ahead.hashKeys();
        int to = seek(ahead, 0, home(ahead, 0));
        slots[to] = old[from];
        // The old index becomes the map from old slots to new ones.
        old[from] = to;
      }
    }
    for (int i = 0; i < rows; i++) {
      slotOfRow[i] = slotOfRow[i] == NOT_FOUND ? NOT_FOUND : (int) old[slotOfRow[i]];
    }
  }

  private void clearRows(long bytes) {
    arena.clear();
    arena.reserve(bytes);
  }

  private void clearSlots() {
    if (slots.length < capacity) {
      // Release the old array first, so that the heap need not hold both.
      slots = new long[0];
      slots = new long[capacity + Math.min(capacity / 8, 1 << 16)];
    } else {
      Arrays.fill(slots, 0, capacity, 0);
    }
    slotOfRow = atLeast(slotOfRow, rows);
  }

  private boolean indexInOrder(List<Slice> slices) throws IOException {
    for (Slice slice : slices) {
      slice.appendTo(arena);
    }
    keys = 0;
    listed = 0;
    int at = 0;
    for (int done = 0; done < rows; done += ahead.count()) {
      at = ahead.read(arena, at);
      ahead.hashKeys();
      touched += touchHomes(ahead, homes);
      noteParts(ahead, done, 0);
      if (!insert(done)) {
        return false;
      }
    }
    return true;
  }

  /** Notes any part that begins in a batch, whose own offsets are so far short of the arena's. */
  void noteParts(RowBatch batch, int firstRow, int shift) {
    int row = Math.floorMod(-firstRow, BuildParts.MIN_ROWS);
    if (row < batch.count()) {
      partOffsets[(firstRow + row) / BuildParts.MIN_ROWS] = shift + batch.start(row);
    }
  }

  /** Returns the offset of a row that begins one of the {@link BuildParts}. */
  int offsetOfPart(int firstRow) {
    return partOffsets[firstRow / BuildParts.MIN_ROWS];
  }

  int maxKeys() {
    return capacity - capacity / 4;
  }

  /** Returns what an occupied slot keeps of a hash. */
  static long tag(long hash) {
    return (hash | OCCUPIED) & TAG;
  }

  private boolean insert(int firstRow) {
    long matchable = ahead.matchable(matchMissing);
    for (int i = 0; i < ahead.count(); i++) {
      if ((matchable >>> i & 1) == 0) {
        slotOfRow[firstRow + i] = NOT_FOUND;
        continue;
      }
      int slot = seek(ahead, i, homes[i]);
      slotOfRow[firstRow + i] = slot;
      if (slots[slot] != 0) {
        listed += (slots[slot] & REPEATED) == 0 ? 3 : 1;
        slots[slot] |= REPEATED;
      } else if (++keys > maxKeys()) {
        return false;
      } else {
        slots[slot] = tag(ahead.hash(i)) | ahead.start(i);
      }
    }
    return true;
  }

  private void countRepeats() {
    listOfSlot = atLeast(listOfSlot, capacity);
    Arrays.fill(listOfSlot, 0, capacity, 0);
    for (int i = 0; i < rows; i++) {
      if (slotOfRow[i] != NOT_FOUND) {
        listOfSlot[slotOfRow[i]]++;
      }
    }
  }

  void listRepeats() {
    if (listed == 0) {
      return;
    }
    countRepeats();
    lists = atLeast(lists, listed);
    int used = 0;
    int at = 0;
    for (int i = 0; i < rows; i++) {
      int slot = slotOfRow[i];
      if (slot != NOT_FOUND && (slots[slot] & REPEATED) != 0) {
        if ((int) slots[slot] == at) {
          int count = listOfSlot[slot];
          listOfSlot[slot] = used;
          lists[used] = 0;
          used += 1 + count;
        }
        int list = listOfSlot[slot];
        lists[list]++;
        lists[list + lists[list]] = at;
      }
      at = row.read(arena.array(), at);
    }
  }

  private static int[] atLeast(int[] array, int length) {
    return array.length >= length ? array : new int[length + Math.min(length / 8, 1 << 16)];
  }

  /**
   * Computes the slot at which each row's search begins, and prefetches it. The result only keeps
   * the loads alive.
   */
  long touchHomes(RowBatch sought, int[] homeSlots) {
    long loaded = 0;
    for (int i = 0; i < sought.count(); i++) {
      homeSlots[i] = home(sought, i);
    }
    // A short loop of its own keeps more loads under way at once. The second load is for a search
    // that runs into the next line of the cache.
    for (int i = 0; i < sought.count(); i++) {
      loaded += slots[homeSlots[i]] + slots[Math.min(homeSlots[i] + 2, capacity - 1)];
    }
    return loaded;
  }

  synchronized PresenceFilter filter() {
    filter = filter == null ? new PresenceFilter(slots, capacity, keys) : filter;
    return filter;
  }

  /** Returns the slot at which a row's search begins. */
  int home(RowBatch sought, int index) {
    return Swar.spread((int) sought.hash(index), capacity);
  }

  /** Returns 1 if a slot is occupied and has other hash bits, or else 0. */
  long hasOtherHash(int slot, long hash) {
    long entry = slots[slot];
    return (entry & -((entry ^ hash) & (TAG & ~OCCUPIED))) >>> OCCUPIED_BIT;
  }

  int after(int slot) {
    return slot + 1 == capacity ? 0 : slot + 1;
  }

  /**
   * Probes from slot {@code from}, and returns the slot that has the row's key, or else the empty
   * slot where the key belongs.
   */
  int seek(RowBatch sought, int index, int from) {
    long tag = tag(sought.hash(index));
    int slot = from;
    while (slots[slot] != 0
        && ((slots[slot] & TAG) != tag
            || !sought.hasKeyOf(index, arena.array(), (int) slots[slot]))) {
      slot = after(slot);
    }
    return slot;
  }

  long entry(int slot) {
    return slots[slot];
  }

  /** How many rows have a slot's key. */
  int matches(int slot) {
    return (slots[slot] & REPEATED) == 0 ? 1 : lists[listOfSlot[slot]];
  }

  /** The offset in {@link #arena} of one of a slot's rows. */
  int match(int slot, int index) {
    return index == 0 ? (int) slots[slot] : lists[listOfSlot[slot] + 1 + index];
  }

  /**
   * Reports the spellings of each repeated key, so that a warning can say where cleaning merged
   * different keys. Does nothing unless this is a table of the right and its keys were cleaned.
   */
  void compareSpellings(MatchConsumer out) {
    if (side != Side.RIGHT || !condition.right().key().cleans()) {
      return;
    }
    Row first = condition.right().newRow();
    Row later = condition.right().newRow();
    for (int list = 0; list < listed; list += 1 + lists[list]) {
      first.read(arena.array(), lists[list + 1]);
      for (int i = 2; i <= lists[list]; i++) {
        later.read(arena.array(), lists[list + i]);
        out.stats().compareSpellings(first, later);
      }
    }
  }

  int capacity() {
    return capacity;
  }

  boolean hasRepeats() {
    return listed > 0;
  }

  Bytes arena() {
    return arena;
  }

  int rows() {
    return rows;
  }

  int slotOfRow(int index) {
    return slotOfRow[index];
  }

  @Override
  public JoinMatcher newMatcher() {
    return new HashMatcher(this, new MatchCounts(capacity), condition, side);
  }
}
