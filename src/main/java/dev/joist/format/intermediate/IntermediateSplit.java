package dev.joist.format.intermediate;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import dev.joist.table.RowReader;
import dev.joist.table.StoredSplit;
import java.io.IOException;
import java.util.List;

/** Whole frames of intermediate rows. */
record IntermediateSplit(Location folder, Blob blob, IntermediateFormat format)
    implements StoredSplit {
  @Override
  public long dataBytes() {
    return blob.lengthBytes();
  }

  @Override
  public RowReader open(RowLayout layout) {

    Bytes frame = new Bytes();
    BlobReader reader = new BlobReader(folder);
    Frames frames = new Frames(reader, List.of(blob));
    return new RowReader() {
      @Override
      public boolean read(RowBatch.Sink out) throws IOException {
        Slice.forEach(frames.next(), frame, format.newDecoder(layout, out)::decode);
        return frames.hasNext();
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }
}
