package dev.joist.format.intermediate;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.stats.LateFaults;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import dev.joist.table.Fragment;
import dev.joist.table.RowReader;
import dev.joist.table.StoredSplit;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whole frames of intermediate rows. */
record IntermediateSplit(Location folder, Blob blob, Decoding decoding) implements StoredSplit {
  /** How stored rows become those of a join. */
  interface Decoding extends Serializable {
    Bytes.Sink open(RowLayout layout, LateFaults faults, RowBatch.Sink out);
  }

  /** Cuts a fragment into splits of about this size. */
  static List<StoredSplit> of(
      Location folder, Fragment fragment, long targetBytes, Decoding decoding) throws IOException {
    // Finding the frames takes a small read for each, which only a large fragment is worth.
    // In an object store none is.
    if (!(fragment.blob() instanceof Blob.Stored whole)
        || whole.lengthBytes() < 2 * targetBytes
        || folder.isInObjectStore()) {
      return List.of(new IntermediateSplit(folder, fragment.blob(), decoding));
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
          splits.add(new IntermediateSplit(folder, part, decoding));
          from = to;
        }
      }
    }
    return splits;
  }

  @Override
  public long dataBytes() {
    return blob.lengthBytes();
  }

  @Override
  public RowReader open(RowLayout layout, LateFaults faults) {
    Bytes frame = new Bytes();
    BlobReader reader = new BlobReader(folder);
    Frames frames = new Frames(reader, List.of(blob));
    return new RowReader() {
      private RowBatch.@Nullable Sink decodedFor;
      private Bytes.Sink decoder = rows -> {};

      @Override
      public boolean read(RowBatch.Sink out) throws IOException {
        if (decodedFor != out) {
          decodedFor = out;
          decoder = decoding.open(layout, faults, out);
        }
        Slice.forEach(frames.next(), frame, decoder);
        return frames.hasNext();
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }

  @Override
  public void forEachFrame(Bytes.Sink out) throws IOException {
    Bytes frame = new Bytes();
    try (BlobReader reader = new BlobReader(folder)) {
      for (Frames frames = new Frames(reader, List.of(blob)); frames.hasNext(); ) {
        Slice.forEach(frames.next(), frame, out);
      }
    }
  }
}
