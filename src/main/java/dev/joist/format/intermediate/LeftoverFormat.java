package dev.joist.format.intermediate;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.pass.Handover;
import dev.joist.kernel.pass.LeftoverDecoder;
import dev.joist.kernel.pass.WholeRowWriter;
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

/** The rows of one side that a pass hands on to the next, as its matcher had them. */
public record LeftoverFormat(Side side, Handover handover)
    implements StoredSink, IntermediateSplit.Decoding {
  @Override
  public FragmentWriter open(Location folder) {
    return new FrameWriter(folder);
  }

  @Override
  public OutputKind filedAs(OutputKind kind) {
    return OutputKind.leftOver(side);
  }

  @Override
  public RowTarget target(OutputKind kind, JoinCondition condition, RowBuffer fragment) {
    return new WholeRowWriter(fragment);
  }

  @Override
  public List<StoredSplit> splits(Location folder, Fragment fragment, long targetBytes)
      throws IOException {
    return IntermediateSplit.of(folder, fragment, targetBytes, this);
  }

  @Override
  public Bytes.Sink open(RowLayout layout, LateFaults faults, RowBatch.Sink out) {
    return new LeftoverDecoder(handover, layout, faults, out)::decode;
  }
}
