package dev.joist.source.database.spool;

import dev.joist.table.BatchReader;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import java.util.List;

/** Neighbouring rows of a {@link Spool}. Reading them again asks nothing of the database. */
record SpoolSplit(
    SpooledTable table, List<SpooledColumn> columns, Spool.Block block, long rowsBefore)
    implements Split {
  @Override
  public long dataBytes() {
    return block.textBytes();
  }

  @Override
  public long diskBytes() {
    return block.frames().lengthBytes();
  }

  @Override
  public BatchReader open(ColumnRequest request, ScanContext context) {
    return new SpoolReader(this, request, context);
  }
}
