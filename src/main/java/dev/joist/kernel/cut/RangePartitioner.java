package dev.joist.kernel.cut;

import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.PartitionBuffers;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.sort.RowWithId;

/**
 * Sorts one task's rows into partitions by their compared value. Each becomes a {@link RowWithId},
 * since the edges of several ranges must be put back in file order.
 */
public final class RangePartitioner {
  /** A task's number stands above so many bits of a row's id. */
  private static final int ROW_BITS = 40;

  private final ValueRanges ranges;
  private final PartitionBuffers partitions;
  private final int cell;
  private final SortValue value = new SortValue();
  private final int[] chosen = new int[RowBatch.MAX_ROWS];
  private long nextId;

  /** A partitioner with one partition for each range, and by the value in a cell. */
  public RangePartitioner(ValueRanges ranges, PartitionBuffers partitions, int cell, int task) {
    this.ranges = ranges;
    this.partitions = partitions;
    this.cell = cell;
    nextId = (long) task << ROW_BITS;
  }

  public void add(RowBatch batch) {
    for (int row = 0; row < batch.count(); row++) {
      long span = batch.cell(cell, row);
      // A row with no value matches nothing anywhere, so those are spread evenly.
      chosen[row] =
          Span.length(span) == 0
              ? (int) ((nextId + row) % partitions.count())
              : ranges.rangeOf(value.read(batch.cellBytes(cell), span));
    }
    for (int row = 0; row < batch.count(); row++) {
      Bytes into = partitions.bytes(chosen[row]);
      int before = into.size();
      int length = RowWithId.open(OutputKind.RESULT, nextId++, RowWithId.NO_PARTNER, into);
      batch.write(row, into);
      into.closeLength(length);
      partitions.added(chosen[row], into.size() - before);
    }
  }
}
