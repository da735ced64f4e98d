package dev.joist.source.lake;

import dev.joist.table.BatchReader;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import java.io.IOException;
import org.roaringbitmap.RoaringBitmap;

/**
 * A split of a data file, read as its table sees it.
 *
 * @param deleted the positions, from 0, of the file's rows that the table no longer has
 */
record LakeSplit(Split stored, FileMapping mapping, RoaringBitmap deleted) implements Split {
  @Override
  public long dataBytes() {
    return stored.dataBytes();
  }

  @Override
  public long diskBytes() {
    return stored.diskBytes();
  }

  @Override
  public BatchReader open(ColumnRequest request, ScanContext context) throws IOException {
    return new LakeReader(this, request, context);
  }
}
