package dev.joist.storage;

import dev.joist.kernel.parallel.ParallelMap;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/**
 * Pieces of known lengths that make up a file, or a stretch of one. A local file gets them on all
 * cores at once, each at its offset.
 */
public final class FilePieces {
  /** Fewer bytes are not worth a thread. */
  private static final long MIN_BYTES_PER_THREAD = 1 << 20;

  private final List<IOConsumer<WritableByteChannel>> pieces = new ArrayList<>();
  private final List<Long> offsets = new ArrayList<>(List.of(0L));

  /** Adds a piece that writes exactly so many bytes, on any thread. */
  public void add(long bytes, IOConsumer<WritableByteChannel> piece) {
    offsets.add(lengthBytes() + bytes);
    pieces.add(piece);
  }

  /** Adds a piece that is in memory. */
  public void add(byte[] bytes) {
    add(bytes.length, out -> Channels.newOutputStream(out).write(bytes));
  }

  public long lengthBytes() {
    return offsets.get(pieces.size());
  }

  /** Writes the pieces after what the channel has, and leaves it at their end. */
  public void writeTo(WritableByteChannel out) throws IOException {
    int threads =
        (int)
            Math.min(
                Runtime.getRuntime().availableProcessors(), lengthBytes() / MIN_BYTES_PER_THREAD);
    if (threads <= 1 || !(out instanceof LocalChannel file)) {
      for (IOConsumer<WritableByteChannel> piece : pieces) {
        piece.accept(out);
      }
      return;
    }
    long start = file.channel().position();
    ParallelMap.forEachPart(
        pieces.size(),
        threads,
        piece -> {
          try (LocalChannel own = file.at(start + offsets.get(piece))) {
            pieces.get(piece).accept(own);
            if (own.channel().position() != start + offsets.get(piece + 1)) {
              throw new IOException("A staged piece of " + file.path() + " has changed its length");
            }
          }
        });
    file.channel().position(start + lengthBytes());
  }
}
