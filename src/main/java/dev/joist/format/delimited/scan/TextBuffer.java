package dev.joist.format.delimited.scan;

import java.io.IOException;
import java.io.InputStream;

/**
 * The unread text of a stream, in one array. An LF always stands just past it, so that no scanning
 * loop needs a bound of its own.
 */
final class TextBuffer {
  private static final int FIRST_BYTES = 8 << 10;
  private static final int USUAL_BYTES = 128 << 10;
  private static final int SLACK_BYTES = 2 * StructuralIndex.CHUNK_BYTES;

  private final InputStream source;
  private byte[] bytes = new byte[SLACK_BYTES];
  private long offsetOfStart;
  private int limit;
  private boolean drained;

  TextBuffer(InputStream source, long offset) {
    this.source = source;
    offsetOfStart = offset;
    bytes[0] = '\n';
  }

  byte[] bytes() {
    return bytes;
  }

  int limit() {
    return limit;
  }

  /** Whether the stream ends at {@link #limit}. */
  boolean isDrained() {
    return drained;
  }

  long offsetOf(int index) {
    return offsetOfStart + index;
  }

  /**
   * Drops the bytes before an index, moves the rest to the front, and reads on. The array starts
   * small, for headers and short splits, and doubles while one record fills it, up to a limit.
   */
  void refill(int keepFrom, int maxRecordBytes) throws IOException {
    int kept = limit - keepFrom;
    int size = bytes.length - SLACK_BYTES;
    if (size < USUAL_BYTES || kept > size / 2) {
      // Both arrays are alive during the copy, so the last step starts from a quarter of the limit.
      boolean last = size >= Math.max(USUAL_BYTES, maxRecordBytes / 4);
      size =
          last
              ? maxRecordBytes + USUAL_BYTES
              : size == 0 ? FIRST_BYTES : Math.max(USUAL_BYTES, 2 * size);
    }
    byte[] target = size + SLACK_BYTES == bytes.length ? bytes : new byte[size + SLACK_BYTES];
    System.arraycopy(bytes, keepFrom, target, 0, kept);
    bytes = target;
    offsetOfStart += keepFrom;
    limit = kept + source.readNBytes(bytes, kept, size - kept);
    drained = limit < size;
    bytes[limit] = '\n';
  }

  /**
   * Discards the stream up to a byte, after which it cannot be refilled.
   *
   * @return the bytes before that one, at least {@code maxBytes} if it is farther, or -1 if the
   *     stream ends first
   */
  long skipUntil(int wanted, long maxBytes) throws IOException {
    long skipped = 0;
    while (skipped < maxBytes) {
      int count = source.read(bytes);
      if (count < 0) {
        return -1;
      }
      for (int at = 0; at < count; at++) {
        if (bytes[at] == wanted) {
          return skipped + at;
        }
      }
      skipped += count;
    }
    return skipped;
  }
}
