package dev.joist.kernel.sweep;

import dev.joist.job.Side;
import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.sort.MergedRuns;
import dev.joist.kernel.sort.Run;
import dev.joist.kernel.sort.SpilledRuns;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;

/** Sorts one side's rows by key and value, in bounded memory. Closing it discards its files. */
public final class ExternalSort implements Closeable {
  /** For its offset, its rank and the sort's spare half. */
  private static final int INDEX_BYTES_PER_ROW = 22;

  private final JoinCondition condition;
  private final Entry.SortedBy sortedBy;
  private final Side side;
  private final long maxBytes;
  private final SpilledRuns runs;
  private Bytes held = new Bytes();
  private int heldRows;
  private long position;

  public ExternalSort(
      JoinCondition condition,
      Entry.SortedBy sortedBy,
      Side side,
      long maxBytes,
      Supplier<Spill> spills) {
    this.condition = condition;
    this.sortedBy = sortedBy;
    this.side = side;
    this.maxBytes = maxBytes;
    runs = new SpilledRuns(spills);
  }

  /** Sorts rows that are in file order. Those that can match nothing are handed on instead. */
  public MergedRuns<Entry> sort(List<Slice> slices, IOConsumer<Row> unmatchable)
      throws IOException {
    Slice.forEachRow(
        slices,
        new Bytes(),
        condition.layout(side).newRow(),
        row -> {
          if (!condition.canMatch(side, row)) {
            unmatchable.accept(row);
            return;
          }
          Entry.write(row, position++, 0, held);
          // The buffer grows by half, so it may be that much larger than its rows.
          if (held.size() * 3L / 2 + (long) INDEX_BYTES_PER_ROW * ++heldRows >= maxBytes) {
            writeRun();
          }
        });
    writeRun();
    held = new Bytes();
    return runs.merge(this::newEntry, maxBytes);
  }

  private Entry newEntry() {
    return new Entry(condition, sortedBy, side);
  }

  private void writeRun() throws IOException {
    byte[] bytes = held.array();
    Entry one = newEntry();
    Entry other = newEntry();
    int[] offsets = new int[heldRows];
    long[] ranks = new long[heldRows];
    for (int row = 0, at = 0; row < heldRows; row++) {
      offsets[row] = at;
      at = one.read(bytes, at);
      ranks[row] = one.hash;
    }
    ItemSort sort = new ItemSort(ranks, offsets);
    sort.sort(0, heldRows, (a, b) -> 0);
    for (int from = 0, to; from < heldRows; from = to) {
      other.read(bytes, offsets[from]);
      boolean oneKey = true;
      for (to = from; to < heldRows && ranks[to] == other.hash; to++) {
        one.read(bytes, offsets[to]);
        oneKey &= one.compareKeys(other) == 0;
        ranks[to] = one.value.high();
      }
      if (!oneKey) {
        Arrays.fill(ranks, from, to, 0);
      }
      sort.sort(
          from,
          to,
          (a, b) -> {
            one.read(bytes, a);
            other.read(bytes, b);
            return one.compare(other);
          });
    }
    Run run = runs.newRun();
    for (int offset : offsets) {
      one.read(bytes, offset);
      run.add(one);
    }
    run.end();
    held.clear();
    heldRows = 0;
  }

  @Override
  public void close() throws IOException {
    runs.close();
  }
}
