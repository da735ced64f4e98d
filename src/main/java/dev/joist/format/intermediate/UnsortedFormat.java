package dev.joist.format.intermediate;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.pass.GroupedRow;
import dev.joist.kernel.pass.IdWriter;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTarget;
import dev.joist.kernel.stats.LateFaults;
import dev.joist.storage.Location;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.FrameWriter;
import dev.joist.table.StoredSink;
import dev.joist.table.StoredSplit;
import java.io.IOException;
import java.util.List;

/**
 * Finished rows of outputs, as {@link RowWithId}s that a later step sorts.
 *
 * @param filedAs the kind of its fragments. For any but {@link OutputKind#UNSORTED} the rows are
 *     {@link GroupedRow}s.
 */
public record UnsortedFormat(OutputKind filedAs) implements StoredSink, IntermediateSplit.Decoding {
  @Override
  public FragmentWriter open(Location folder) {
    return new FrameWriter(folder);
  }

  @Override
  public OutputKind filedAs(OutputKind kind) {
    return filedAs;
  }

  @Override
  public RowTarget target(OutputKind kind, JoinCondition condition, RowBuffer fragment) {
    return filedAs == OutputKind.UNSORTED
        ? new IdWriter(kind, condition, fragment)
        : new GroupedRow.Writer(kind, condition, fragment);
  }

  @Override
  public List<StoredSplit> splits(Location folder, Fragment fragment, long targetBytes)
      throws IOException {
    return IntermediateSplit.of(folder, fragment, targetBytes, this);
  }

  @Override
  public Bytes.Sink open(RowLayout layout, LateFaults faults, RowBatch.Sink out) {
    throw new IllegalStateException("No join reads finished rows");
  }
}
