package dev.joist.format.intermediate;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.FrameWriter;
import dev.joist.table.IntermediateSink;
import dev.joist.table.StoredSplit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Rows that the same run reads back, stored as {@link Frames}.
 *
 * @param cells the cells of a record
 */
public record IntermediateFormat(List<RowLayout.Cell> cells) implements IntermediateSink {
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
    // Finding the frames takes a small read for each, which only a large fragment is worth.
    // In an object store none is.
    if (!(fragment.blob() instanceof Blob.Stored whole)
        || whole.lengthBytes() < 2 * targetBytes
        || folder.isInObjectStore()) {
      return List.of(new IntermediateSplit(folder, fragment.blob(), this));
    }
    List<StoredSplit> splits = new ArrayList<>();
    try (BlobReader reader = new BlobReader(folder)) {
      Frames frames = new Frames(reader, List.of(whole));
      long from = 0;
      long to = 0;
      while (frames.hasNext()) {
        to += Frames.HEADER_BYTES + frames.next().get(0).bytes();
        if (to - from >= targetBytes || !frames.hasNext()) {
          Blob part = new Blob.Stored(whole.file(), whole.offset() + from, to - from);
          splits.add(new IntermediateSplit(folder, part, this));
          from = to;
        }
      }
    }
    return splits;
  }
}
