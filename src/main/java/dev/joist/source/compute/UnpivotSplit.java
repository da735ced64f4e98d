package dev.joist.source.compute;

import dev.joist.kernel.type.ColumnType;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnRequest;
import dev.joist.table.FileColumns;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import dev.joist.table.SplitSummary;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * A split of an {@link UnpivotedSource}.
 *
 * @param wide the split as it is stored
 * @param columns where its file has the stored columns
 */
record UnpivotSplit(Split wide, FileColumns columns, Shape shape) implements Split {
  /**
   * What all the splits of one input share.
   *
   * @param kept the stored columns that stay
   * @param unpivoted those that become rows
   * @param names their names
   * @param types those of the new rows' columns
   * @param nullValues the texts that give no row
   * @param growth about how many bytes each stored one gives
   */
  record Shape(
      List<Integer> kept,
      List<Integer> unpivoted,
      List<String> names,
      List<ColumnType> types,
      List<String> nullValues,
      double growth)
      implements Serializable {}

  @Override
  public long dataBytes() {
    return (long) (wide.dataBytes() * shape.growth());
  }

  @Override
  public long diskBytes() {
    return wide.diskBytes();
  }

  @Override
  public boolean needsSummary() {
    return wide.needsSummary();
  }

  @Override
  public SplitSummary summarize(LongConsumer progress) throws IOException {
    return wide.summarize(progress);
  }

  @Override
  public BatchReader open(ColumnRequest request, ScanContext context) throws IOException {
    return new UnpivotReader(this, request, context);
  }
}
