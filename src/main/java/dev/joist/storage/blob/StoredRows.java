package dev.joist.storage.blob;

import dev.joist.kernel.row.Slice;
import java.io.Serializable;

/** The address of some whole rows. */
public record StoredRows(Blob.Stored blob, int count) implements Serializable {
  public Slice slice(BlobReader reader) {
    return new Frames.Frame(reader, blob, 0, (int) blob.lengthBytes(), count);
  }
}
