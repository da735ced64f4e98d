package dev.joist.kernel.sort;

import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;

/**
 * Sorts partitions of {@link RowWithId}s in bounded memory, and spills if necessary. The sort is
 * stable.
 */
public final class RowIdSort {
  /** The memory for a row's offset and id, before and after the sort, and for one bucket count. */
  private static final int INDEX_BYTES_PER_ROW = 40;

  private final long maxBytes;
  private final Supplier<Spill> spills;
  private final RowWithId one = new RowWithId();
  private final RowWithId other = new RowWithId();
  private final Bytes held = new Bytes();
  private int heldRows;

  /**
   * Accumulates the prefetching loads, so that the compiler cannot drop them. The value is never
   * used.
   */
  @SuppressWarnings("unused")
  private long touched;

  // All are reused, as a task sorts many partitions in turn.
  private int[] offsets = new int[0];
  private long[] ids = new long[0];
  private int[] sortedOffsets = new int[0];
  private long[] sortedPositions = new long[0];
  private int[] cellEnds = new int[0];
  private ItemSort cellSort = new ItemSort(sortedPositions, sortedOffsets);

  public RowIdSort(long maxBytes, Supplier<Spill> spills) {
    this.maxBytes = maxBytes;
    this.spills = spills;
  }

  public void sort(List<Slice> slices, IOConsumer<RowWithId> out) throws IOException {
    if (slices.stream().mapToLong(RowIdSort::memoryBytes).sum() <= maxBytes) {
      for (Slice slice : slices) {
        hold(slice);
      }
      drain(out);
      return;
    }
    try (SpilledRuns runs = new SpilledRuns(spills)) {
      for (Slice slice : slices) {
        if (held.size() + (long) INDEX_BYTES_PER_ROW * heldRows + memoryBytes(slice) > maxBytes) {
          spill(runs.newRun());
        }
        hold(slice);
      }
      spill(runs.newRun());
      MergedRuns<RowWithId> merged = runs.merge(RowWithId::new, maxBytes);
      for (RowWithId row = merged.peek(); row != null; merged.advance(), row = merged.peek()) {
        out.accept(row);
      }
    }
  }

  private static long memoryBytes(Slice slice) {
    return slice.bytes() + (long) INDEX_BYTES_PER_ROW * slice.rows();
  }

  private void hold(Slice slice) throws IOException {
    slice.appendTo(held);
    heldRows += slice.rows();
  }

  private void spill(Run run) throws IOException {
    drain(run::add);
    run.end();
  }

  private void drain(IOConsumer<RowWithId> out) throws IOException {
    if (heldRows > 0) {
      if (offsets.length < heldRows) {
        int capacity = heldRows + heldRows / 8;
        offsets = new int[capacity];
        ids = new long[capacity];
        sortedOffsets = new int[capacity];
        sortedPositions = new long[capacity];
        cellEnds = new int[capacity + 1];
        cellSort = new ItemSort(sortedPositions, sortedOffsets);
      }
      sortCells(distribute());
      for (int from = 0; from < heldRows; from += RowBatch.MAX_ROWS) {
        pass(from, Math.min(heldRows, from + RowBatch.MAX_ROWS), out);
      }
    }
    held.clear();
    heldRows = 0;
  }

  /** Pulls all the rows into the cache first, so that their misses overlap. */
  private void pass(int from, int to, IOConsumer<RowWithId> out) throws IOException {
    byte[] bytes = held.array();
    long loaded = 0;
    for (int row = from; row < to; row++) {
      int at = sortedOffsets[row];
      loaded += bytes[at] + bytes[Math.min(at + 64, bytes.length - 1)];
    }
    touched += loaded;
    for (int row = from; row < to; row++) {
      one.read(bytes, sortedOffsets[row]);
      out.accept(one);
    }
  }

  /**
   * Distributes the rows into equal cells of their id range, one cell per row. Ids are spread
   * evenly, so this bucket sort leaves little to do. Returns the number of cells.
   */
  private int distribute() {
    byte[] bytes = held.array();
    long least = Long.MAX_VALUE;
    long most = 0;
    for (int row = 0, at = 0; row < heldRows; row++) {
      offsets[row] = at;
      at = one.read(bytes, at);
      long id = one.id();
      ids[row] = id;
      least = Math.min(least, id);
      most = Math.max(most, id);
    }
    int cells = heldRows;
    // Rounding keeps the order of the cells, which is all that matters.
    double scale = (cells - 1) / (most - least + 1.0);
    Arrays.fill(cellEnds, 0, cells + 1, 0);
    for (int row = 0; row < heldRows; row++) {
      cellEnds[1 + (int) ((ids[row] - least) * scale)]++;
    }
    for (int cell = 1; cell < cells; cell++) {
      cellEnds[cell] += cellEnds[cell - 1];
    }
    for (int row = 0; row < heldRows; row++) {
      long id = ids[row];
      int to = cellEnds[(int) ((id - least) * scale)]++;
      sortedOffsets[to] = offsets[row];
      sortedPositions[to] = id;
    }
    return cells;
  }

  private void sortCells(int cells) {
    IntBinaryOperator ties =
        (a, b) -> {
          one.read(held.array(), a);
          other.read(held.array(), b);
          return one.compareEntries(other);
        };
    for (int cell = 0, from = 0; cell < cells; from = cellEnds[cell++]) {
      if (cellEnds[cell] - from > 1) {
        cellSort.sort(from, cellEnds[cell], ties);
      }
    }
  }
}
