package dev.joist.table;

import dev.joist.kernel.row.Bytes;
import dev.joist.storage.Location;
import dev.joist.storage.blob.BlobWriter;
import dev.joist.storage.blob.Frames;
import java.io.IOException;

/** Stores each batch of rows as one of {@link Frames}, for this run to read back. */
public final class FrameWriter implements FragmentWriter {
  private final BlobWriter blob;

  public FrameWriter(Location folder) {
    blob = new BlobWriter(folder);
  }

  @Override
  public void append(Bytes rows) throws IOException {
    blob.write(Frames.header(rows.size(), 0), Frames.HEADER_BYTES);
    blob.write(rows.array(), rows.size());
  }

  @Override
  public Fragment finish() throws IOException {
    return new Fragment(blob.finish(), blob.fileBytes(), Fragment.Form.PARTIAL);
  }

  @Override
  public void close() throws IOException {
    blob.close();
  }
}
