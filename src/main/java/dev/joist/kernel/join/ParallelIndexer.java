package dev.joist.kernel.join;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.parallel.ParallelMap;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Fills the arrays of a {@link HashTable} on several threads, each of which takes whole slices. A
 * key keeps the slot that it first claims, so the slots depend on timing. A slot's row does not: it
 * is always the first of its key.
 */
final class ParallelIndexer {
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(long[].class);

  private final HashTable table;
  private final RowLayout layout;
  private final byte[] arena;
  private final long[] slots;
  private final int[] slotOfRow;
  private final AtomicInteger keys = new AtomicInteger();
  private final AtomicInteger repeatedKeys = new AtomicInteger();
  private final AtomicInteger repeats = new AtomicInteger();

  /** An indexer of a table whose slots are empty, and whose arena has its full size. */
  ParallelIndexer(HashTable table, RowLayout layout, long[] slots, int[] slotOfRow) {
    this.table = table;
    this.layout = layout;
    arena = table.arena().array();
    this.slots = slots;
    this.slotOfRow = slotOfRow;
  }

  /** Copies the rows into the arena, and indexes them. Stops early if the keys are too many. */
  void index(List<Slice> slices, int threads) throws IOException {
    Iterator<Slice> rest = slices.iterator();
    Place next = new Place();
    ParallelMap.forEachPart(threads, threads, thread -> new Inserter().insertAll(rest, next));
  }

  /** Where the next slice goes. Its lock also guards the reading of slices. */
  private static final class Place {
    int offset;
    int row;
  }

  int keys() {
    return keys.get();
  }

  /** Returns how many keys have several rows. */
  int repeatedKeys() {
    return repeatedKeys.get();
  }

  /** Returns how many rows are not the first of their key. */
  int repeats() {
    return repeats.get();
  }

  private final class Inserter {
    private final Bytes rows = new Bytes();
    private final RowBatch batch = layout.newBatch();
    private final int[] homes = new int[RowBatch.MAX_ROWS];
    private int newKeys;
    private int newlyRepeated;

    @SuppressWarnings("unused") // Keeps the prefetching loads from being optimized away.
    private long touched;

    void insertAll(Iterator<Slice> rest, Place next) throws IOException {
      while (keys.get() <= table.maxKeys()) {
        int offset;
        int row;
        synchronized (next) {
          if (!rest.hasNext()) {
            return;
          }
          Slice slice = rest.next();
          rows.clear();
          slice.appendTo(rows);
          offset = next.offset;
          row = next.row;
          next.offset += slice.bytes();
          next.row += slice.rows();
        }
        System.arraycopy(rows.array(), 0, arena, offset, rows.size());
        insertSlice(offset, row);
      }
    }

    private void insertSlice(int offset, int firstRow) {
      int row = firstRow;
      int matchable = 0;
      int keysOfSlice = 0;
      newlyRepeated = 0;
      for (int at = 0; at < rows.size(); row += batch.count()) {
        at = batch.read(rows, at);
        batch.hashKeys();
        touched += table.touchHomes(batch, homes);
        table.noteParts(batch, row, offset);
        matchable += insertBatch(offset, row);
        keysOfSlice += newKeys;
        // The free slots outlast the batches that other threads are still inserting.
        if (keys.addAndGet(newKeys) > table.maxKeys()) {
          return;
        }
      }
      repeatedKeys.addAndGet(newlyRepeated);
      repeats.addAndGet(matchable - keysOfSlice);
    }

    /** Returns how many of its rows can match. */
    private int insertBatch(int offset, int firstRow) {
      long matchable = batch.matchable(layout.key().matchMissing());
      newKeys = 0;
      for (int i = 0; i < batch.count(); i++) {
        slotOfRow[firstRow + i] =
            (matchable >>> i & 1) == 0 ? HashTable.NOT_FOUND : insert(i, offset + batch.start(i));
      }
      return Long.bitCount(matchable);
    }

    private int insert(int row, int start) {
      long tag = HashTable.tag(batch.hash(row));
      int slot = homes[row];
      while (true) {
        long entry = (long) SLOT.getAcquire(slots, slot);
        if (entry == 0) {
          if (SLOT.compareAndSet(slots, slot, 0L, tag | start)) {
            newKeys++;
            return slot;
          }
        } else if (HashTable.tag(entry) != tag || !batch.hasKeyOf(row, arena, (int) entry)) {
          slot = table.after(slot);
        } else {
          long repeated = tag | HashTable.REPEATED | Math.min((int) entry, start);
          if (repeated == entry || SLOT.compareAndSet(slots, slot, entry, repeated)) {
            newlyRepeated += (entry & HashTable.REPEATED) == 0 ? 1 : 0;
            return slot;
          }
        }
      }
    }
  }
}
