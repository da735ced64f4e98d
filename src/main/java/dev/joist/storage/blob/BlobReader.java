package dev.joist.storage.blob;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.row.Bytes;
import dev.joist.storage.Location;
import dev.joist.storage.ObjectStore;
import dev.joist.storage.ReadAhead;
import dev.joist.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** Reads parts of blobs, keeping a bounded number of their files open. */
public final class BlobReader implements Closeable {
  private static final int MAX_OPEN_FILES = 144;
  private static final int COPY_BYTES = 256 << 10;

  private final Location folder;
  private final Map<String, Storage.Positioned> open = new HashMap<>();
  private final ReadAhead ahead = new ReadAhead();
  private String lastOpened = "";

  public BlobReader(Location folder) {
    this.folder = folder;
  }

  /**
   * Declares blobs that will be read alternately, so that read-ahead can share its memory among
   * them.
   */
  public void expectBlobs(List<Blob> blobs) {
    ahead.addCursors((int) blobs.stream().filter(Blob.Stored.class::isInstance).count());
  }

  /** Adds part of a blob to a buffer. */
  public void read(Blob blob, long from, int length, Bytes out) throws IOException {
    if (blob instanceof Blob.Inline inline) {
      out.add(inline.bytes(), (int) from, (int) from + length);
    } else if (blob instanceof Blob.Stored stored) {
      int at = out.extend(length);
      long position = stored.offset() + from;
      if (folder.isInObjectStore()) {
        long end = stored.offset() + stored.lengthBytes();
        ahead.readFully(folder.child(stored.file()), position, end, out.array(), at, length);
      } else {
        file(stored.file()).readFully(position, out.array(), at, length);
      }
    }
  }

  /** Reads a whole blob into the start of a buffer, and returns the buffer's array. */
  public byte[] readWhole(Blob blob, Bytes buffer) throws IOException {
    buffer.clear();
    read(blob, 0, Math.toIntExact(blob.lengthBytes()), buffer);
    return buffer.array();
  }

  /** Writes the bytes of a blob between two offsets. */
  public void copy(Blob blob, long from, long to, WritableByteChannel out) throws IOException {
    if (blob instanceof Blob.Stored stored && folder.storage() instanceof ObjectStore store) {
      store.copy(
          folder.child(stored.file()).path(), stored.offset() + from, stored.offset() + to, out);
      return;
    }
    Bytes buffer = new Bytes();
    for (long at = from; at < to; at += buffer.size()) {
      buffer.clear();
      read(blob, at, (int) Math.min(COPY_BYTES, to - at), buffer);
      for (ByteBuffer rest = ByteBuffer.wrap(buffer.array(), 0, buffer.size());
          rest.hasRemaining(); ) {
        out.write(rest);
      }
    }
  }

  private Storage.Positioned file(String name) throws IOException {
    Storage.Positioned file = open.get(name);
    if (file == null) {
      // Files are read in a cycle, so the most recently opened one is the last to be needed again.
      if (open.size() == MAX_OPEN_FILES) {
        requireNonNull(open.remove(lastOpened)).close();
      }
      file = folder.storage().openPositioned(folder.child(name).path());
      open.put(name, file);
      lastOpened = name;
    }
    return file;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(open.values().toArray(Closeable[]::new));
  }
}
