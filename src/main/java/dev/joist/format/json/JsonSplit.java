package dev.joist.format.json;

import dev.joist.kernel.type.ColumnType;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import dev.joist.table.file.TextFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * Whole records of a file.
 *
 * @param source the file
 * @param from the offset of the first
 * @param to that of the next split's first
 * @param line the line of the first
 * @param dataBytes the bytes of their values
 */
record JsonSplit(Source source, long from, long to, long line, long dataBytes) implements Split {
  /**
   * What the splits of one file share.
   *
   * @param topLevel how many of its columns are names of the objects. The rest are paths into them.
   */
  record Source(
      TextFile text,
      JsonLayout layout,
      int maxRecordBytes,
      List<String> names,
      List<ColumnType> types,
      int topLevel)
      implements Serializable {}

  @Override
  public long diskBytes() {
    return Math.min(to, source.text().sizeBytes()) - from;
  }

  @Override
  public BatchReader open(ColumnRequest request, ScanContext context) throws IOException {
    return new JsonSplitReader(this, request, context);
  }
}
