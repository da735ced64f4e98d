package dev.joist.format.intermediate;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.LateFaults;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Frames;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.FrameWriter;
import dev.joist.table.IntermediateSink;
import dev.joist.table.StoredSplit;
import java.io.IOException;
import java.util.List;

/**
 * Rows that the same run reads back, stored as {@link Frames}.
 *
 * @param cells the cells of a record
 */
public record IntermediateFormat(List<RowLayout.Cell> cells)
    implements IntermediateSink, IntermediateSplit.Decoding {
  @Override
  public Decoder newDecoder(RowLayout layout, RowBatch.Sink out) {
    return new RecordDecoder(cells, layout, out);
  }

  @Override
  public FragmentWriter open(Location folder) {
    return new FrameWriter(folder);
  }

  @Override
  public List<StoredSplit> splits(Location folder, Fragment fragment, long targetBytes)
      throws IOException {
    return IntermediateSplit.of(folder, fragment, targetBytes, this);
  }

  @Override
  public Bytes.Sink open(RowLayout layout, LateFaults faults, RowBatch.Sink out) {
    return newDecoder(layout, out)::decode;
  }
}
