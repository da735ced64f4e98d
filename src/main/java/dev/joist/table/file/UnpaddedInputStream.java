package dev.joist.table.file;

import dev.joist.storage.codec.BlockInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;

/**
 * Text without the Ctrl-Zs and NULs at its end. A run of them is held back until more text shows
 * that it is not the end, so padding of any length needs no buffer.
 */
public final class UnpaddedInputStream extends BlockInputStream {
  private static final byte CTRL_Z = 0x1A;
  private static final int CHUNK_BYTES = 8 << 10;

  private final InputStream source;
  private final int maxRecordBytes;

  /**
   * Which of the held bytes are Ctrl-Z; the rest are NUL. A run longer than the record limit cannot
   * be valid data, so no bits are kept beyond that.
   */
  private final BitSet heldCtrlZs = new BitSet();

  private long held;
  private long released;

  /** The text that follows the held run, once some has been read. */
  private byte[] ahead = new byte[0];

  private int aheadFrom;
  private int aheadTo;
  private int aheadEnd;

  public UnpaddedInputStream(InputStream source, int maxRecordBytes) {
    this.source = source;
    this.maxRecordBytes = maxRecordBytes;
  }

  public static boolean isPadding(int value) {
    return value == 0 || value == CTRL_Z;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (held == 0 && aheadFrom == aheadTo) {
      int count = source.read(into, offset, length);
      if (count <= 0) {
        return count;
      }
      int end = textEnd(into, offset, offset + count);
      hold(into, end, offset + count);
      if (end > offset) {
        return end - offset;
      }
    }
    if (aheadFrom == aheadTo && !readAhead()) {
      return -1;
    }
    return held > 0 ? release(into, offset, length) : takeAhead(into, offset, length);
  }

  /** Reads to the end of the held run, and returns whether text follows it. */
  private boolean readAhead() throws IOException {
    ahead = ahead.length == 0 ? new byte[CHUNK_BYTES] : ahead;
    aheadFrom = 0;
    aheadTo = 0;
    while (aheadTo == 0) {
      aheadEnd = source.read(ahead);
      if (aheadEnd < 0) {
        return false;
      }
      aheadTo = textEnd(ahead, 0, aheadEnd);
      if (aheadTo == 0) {
        hold(ahead, 0, aheadEnd);
      }
    }
    return true;
  }

  private int release(byte[] into, int offset, int length) {
    int count = (int) Math.min(length, held - released);
    for (int i = 0; i < count; i++, released++) {
      into[offset + i] = released < maxRecordBytes && heldCtrlZs.get((int) released) ? CTRL_Z : 0;
    }
    if (released == held) {
      held = 0;
      released = 0;
      heldCtrlZs.clear();
    }
    return count;
  }

  private int takeAhead(byte[] into, int offset, int length) {
    int count = Math.min(length, aheadTo - aheadFrom);
    System.arraycopy(ahead, aheadFrom, into, offset, count);
    aheadFrom += count;
    if (aheadFrom == aheadTo) {
      hold(ahead, aheadTo, aheadEnd);
    }
    return count;
  }

  private void hold(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++, held++) {
      if (bytes[at] == CTRL_Z && held < maxRecordBytes) {
        heldCtrlZs.set((int) held);
      }
    }
  }

  private static int textEnd(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && isPadding(bytes[end - 1])) {
      end--;
    }
    return end;
  }
}
