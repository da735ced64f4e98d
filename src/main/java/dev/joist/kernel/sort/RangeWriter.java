package dev.joist.kernel.sort;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.PartitionBuffers;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTarget;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.io.IOException;
import org.apache.commons.io.function.IORunnable;

/** Writes one output's rows as {@link RowWithId}s into partitions, each a range of ids. */
public final class RangeWriter implements RowTarget {
  private final OutputKind kind;
  private final int leftCell;
  private final int rightCell;
  private final boolean placesPartners;
  private final PartitionBuffers partitions;
  private final IORunnable afterRows;

  /**
   * Creates a writer for rows that carry their ids. It runs {@code afterRows} after adding rows, so
   * that the owner can flush the partitions.
   */
  public RangeWriter(
      OutputKind kind, JoinCondition condition, PartitionBuffers partitions, IORunnable afterRows) {
    this.kind = kind;
    this.partitions = partitions;
    this.afterRows = afterRows;
    leftCell = condition.left().rowIdCell();
    rightCell = condition.right().rowIdCell();
    placesPartners = condition.right().keys() == RowLayout.Keys.WITH_ROW_ID;
  }

  private static long id(RowBatch rows, int cell, int row) {
    return Swar.word(rows.cellBytes(cell), Span.start(rows.cell(cell, row)));
  }

  @Override
  public void write(RowTemplate template, Row left, Row right, Owner owner, Row own)
      throws IOException {
    long id = RowIds.read(own, owner == Owner.RIGHT ? rightCell : leftCell);
    long partner =
        placesPartners && owner == Owner.PAIR
            ? RowIds.read(right, rightCell)
            : RowWithId.NO_PARTNER;
    int partition = RowIds.rangeOf(id, partitions.count());
    Bytes into = partitions.bytesInTurn(partition);
    int before = into.size();
    int lengthAt = RowWithId.open(kind, id, partner, into);
    template.write(left, right, into);
    into.closeLength(lengthAt);
    partitions.added(partition, into.size() - before);
    afterRows.run();
  }

  @Override
  public void write(RowTemplate template, RowBatch left, RowBatch right, long rows, Owner owner)
      throws IOException {
    RowBatch own = owner == Owner.RIGHT ? right : left;
    int cell = owner == Owner.RIGHT ? rightCell : leftCell;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      long id = id(own, cell, row);
      long partner =
          placesPartners && owner == Owner.PAIR ? id(right, rightCell, row) : RowWithId.NO_PARTNER;
      int partition = RowIds.rangeOf(id, partitions.count());
      Bytes into = partitions.bytesInTurn(partition);
      int before = into.size();
      int lengthAt = RowWithId.open(kind, id, partner, into);
      template.write(left, right, row, into);
      into.closeLength(lengthAt);
      partitions.added(partition, into.size() - before);
      // A batch of long partners could be far larger than the buffers.
      if (into.size() - before > RowBuffer.BATCH_BYTES) {
        afterRows.run();
      }
    }
    afterRows.run();
  }

  @Override
  public void flush() {
    // The owner of the partitions flushes them.
  }
}
