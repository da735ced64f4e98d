package dev.joist.storage.blob;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Swar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the frames of several blobs in lockstep. A frame is a header, which holds its byte count
 * and row count, followed by its rows. The counts are stored with the data, not in Beam's elements,
 * so that no heap holds one for each pair of split and partition.
 */
public final class Frames {
  public static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final BlobReader reader;
  private final List<Blob> blobs;
  private final long[] positions;
  private final Bytes header = new Bytes();

  /** Rows at a place in a blob. */
  public record Frame(BlobReader reader, Blob blob, long start, int bytes, int rows)
      implements Slice {
    @Override
    public void appendTo(Bytes out) throws IOException {
      reader.read(blob, start, bytes, out);
    }
  }

  public Frames(BlobReader reader, List<Blob> blobs) {
    this.reader = reader;
    this.blobs = blobs;
    positions = new long[blobs.size()];
    reader.expectBlobs(blobs);
  }

  public static byte[] header(int bytes, int rows) {
    byte[] header = new byte[HEADER_BYTES];
    Swar.setInt(header, 0, bytes);
    Swar.setInt(header, Integer.BYTES, rows);
    return header;
  }

  /**
   * Returns the header of a frame that is cut into pieces, which can be read separately. It must be
   * followed by the header of each piece, and then by all the rows.
   */
  public static byte[] headerOfPieces(int count) {
    return header(-count, 0);
  }

  public boolean hasNext() {
    return !blobs.isEmpty() && positions[0] < blobs.get(0).lengthBytes();
  }

  /** The next frame of each blob, or its pieces, less the empty ones. */
  public List<Slice> next() throws IOException {
    List<Slice> slices = new ArrayList<>();
    for (int i = 0; i < positions.length; i++) {
      header.clear();
      reader.read(blobs.get(i), positions[i], HEADER_BYTES, header);
      positions[i] += HEADER_BYTES;
      int pieces = -Swar.getInt(header.array(), 0);
      if (pieces > 0) {
        header.clear();
        reader.read(blobs.get(i), positions[i], pieces * HEADER_BYTES, header);
        positions[i] += header.size();
      }
      for (int at = 0; at < header.size(); at += HEADER_BYTES) {
        int bytes = Swar.getInt(header.array(), at);
        if (bytes > 0) {
          int rows = Swar.getInt(header.array(), at + Integer.BYTES);
          slices.add(new Frame(reader, blobs.get(i), positions[i], bytes, rows));
        }
        positions[i] += bytes;
      }
    }
    return slices;
  }
}
