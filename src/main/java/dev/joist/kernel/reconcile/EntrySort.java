package dev.joist.kernel.reconcile;

import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.sort.MergedRuns;
import dev.joist.kernel.sort.Run;
import dev.joist.kernel.sort.SpilledRuns;
import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Sorts entries in bounded memory. Closing it discards its files. */
final class EntrySort implements Closeable {
  /** For its offset, its rank and the sort's spare half. */
  private static final int INDEX_BYTES = 18;

  private final ToLongFunction<NearEntry> rank;
  private final Comparator<NearEntry> order;
  private final long maxBytes;
  private final SpilledRuns runs;
  private Bytes held = new Bytes();
  private int count;

  /** A sort by a rank, which is found once for each entry, and then by a comparison. */
  EntrySort(
      ToLongFunction<NearEntry> rank,
      Comparator<NearEntry> ties,
      long maxBytes,
      Supplier<Spill> spills) {
    this.rank = rank;
    order = Comparator.comparingLong(rank).thenComparing(ties);
    this.maxBytes = maxBytes;
    runs = new SpilledRuns(spills);
  }

  void add(long row, long partner, Bytes payload) throws IOException {
    NearEntry.write(row, partner, payload, held);
    // The buffer grows by half, so it may be that much larger than its entries.
    if (held.size() * 3L / 2 + (long) INDEX_BYTES * ++count >= maxBytes) {
      writeRun();
    }
  }

  /** Ends the adding. */
  MergedRuns<NearEntry> sorted() throws IOException {
    writeRun();
    held = new Bytes();
    return runs.merge(() -> new NearEntry(order), maxBytes);
  }

  private void writeRun() throws IOException {
    byte[] bytes = held.array();
    NearEntry one = new NearEntry(order);
    NearEntry other = new NearEntry(order);
    int[] offsets = new int[count];
    long[] ranks = new long[count];
    for (int i = 0, at = 0; i < count; i++) {
      offsets[i] = at;
      at = one.read(bytes, at);
      ranks[i] = rank.applyAsLong(one);
    }
    new ItemSort(ranks, offsets)
        .sort(
            0,
            count,
            (first, second) -> {
              one.read(bytes, first);
              other.read(bytes, second);
              return one.compareEntries(other);
            });
    Run run = runs.newRun();
    for (int offset : offsets) {
      one.read(bytes, offset);
      run.add(one);
    }
    run.end();
    held.clear();
    count = 0;
  }

  @Override
  public void close() throws IOException {
    runs.close();
  }
}
