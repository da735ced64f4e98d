package dev.joist.table;

import static java.util.Objects.requireNonNull;

import dev.joist.storage.codec.BlockInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The text of a file that can only be read from its start, such as a compressed one, for splits
 * that begin at about the same time and in their order. Whichever reader first needs a block
 * unpacks it. A block is kept until the splits around it have ended. Thread-safe.
 */
public final class SharedText implements Closeable {
  private static final int BLOCK_BYTES = 256 << 10;

  private final Cuts cuts;
  private final IOSupplier<InputStream> opener;

  /** Held while a block is unpacked. It guards the source. */
  private final Object unpacking = new Object();

  private @Nullable InputStream source;

  // All the fields below are guarded by this object's lock.
  private final Map<Long, byte[]> blocks = new HashMap<>();
  private final Deque<byte[]> spare = new ArrayDeque<>();
  private final BitSet ended = new BitSet();
  private long unpackedBytes;
  private boolean drained;
  private @Nullable IOException failure;

  /**
   * Where the splits begin. The last one reads on to the end, however far that is.
   *
   * @param first the offset of the first
   * @param splitBytes how far apart they are
   */
  public record Cuts(long first, long splitBytes, int count) implements Serializable {
    public long from(int split) {
      return first + split * splitBytes;
    }

    private long splitAt(long offset) {
      return Math.max(0, offset - first) / splitBytes;
    }
  }

  /** A text that is opened when it is first read. */
  public SharedText(Cuts cuts, IOSupplier<InputStream> opener) {
    this.cuts = cuts;
    this.opener = opener;
  }

  /**
   * Opens the text at an offset. A split may read a little before its start, and through the next
   * split. Further away, reading may throw {@link Boundaries.WrongGuessException}.
   */
  public InputStream open(long offset) {
    return new BlockInputStream() {
      private long position = offset;

      @Override
      public int read(byte[] into, int at, int length) throws IOException {
        unpackUpTo(position);
        int count = copy(position, into, at, length);
        position += Math.max(0, count);
        return count;
      }
    };
  }

  /** Says that a split will read no more. */
  public synchronized void end(int split) {
    ended.set(split);
    dropUnwanted();
  }

  private synchronized boolean lacks(long offset) {
    return offset >= unpackedBytes && !drained;
  }

  private void unpackUpTo(long offset) {
    while (lacks(offset)) {
      synchronized (unpacking) {
        if (lacks(offset)) {
          unpackBlock();
        }
      }
    }
  }

  private void unpackBlock() {
    byte[] block = emptyBlock();
    int length = 0;
    try {
      source = source == null ? opener.get() : source;
      for (int count = 0; count >= 0 && length < BLOCK_BYTES; length += Math.max(0, count)) {
        count = source.read(block, length, BLOCK_BYTES - length);
      }
      add(block, length, null);
    } catch (IOException unreadable) {
      add(block, length, unreadable);
    }
  }

  private synchronized byte[] emptyBlock() {
    return spare.isEmpty() ? new byte[BLOCK_BYTES] : spare.pop();
  }

  /** A failure reaches a reader after all the bytes that came before it. */
  private synchronized void add(byte[] block, int length, @Nullable IOException next) {
    blocks.put(unpackedBytes / BLOCK_BYTES, block);
    unpackedBytes += length;
    drained = length < BLOCK_BYTES;
    failure = next;
    dropUnwanted();
  }

  private void dropUnwanted() {
    // The last split may have read far past where it was expected to end.
    long recent = unpackedBytes / BLOCK_BYTES - 2;
    for (long block : List.copyOf(blocks.keySet())) {
      long firstSplit = cuts.splitAt((block - 1) * BLOCK_BYTES - cuts.splitBytes());
      long lastSplit = Math.min(cuts.count() - 1, cuts.splitAt((block + 2) * BLOCK_BYTES));
      if (block < recent
          && (firstSplit > lastSplit || ended.nextClearBit((int) firstSplit) > lastSplit)) {
        spare.push(requireNonNull(blocks.remove(block)));
      }
    }
  }

  private synchronized int copy(long offset, byte[] into, int at, int length) throws IOException {
    if (offset >= unpackedBytes) {
      if (failure != null) {
        throw failure;
      }
      return length == 0 ? 0 : -1;
    }
    byte[] block = blocks.get(offset / BLOCK_BYTES);
    if (block == null) {
      throw new Boundaries.WrongGuessException();
    }
    int from = (int) (offset % BLOCK_BYTES);
    int count = (int) Math.min(Math.min(length, BLOCK_BYTES - from), unpackedBytes - offset);
    System.arraycopy(block, from, into, at, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    synchronized (unpacking) {
      IOUtils.close(source);
    }
  }
}
