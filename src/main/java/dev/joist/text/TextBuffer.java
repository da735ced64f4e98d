package dev.joist.text;

import java.io.IOException;
import java.io.InputStream;

/**
 * The unread text of a stream, in one array. An LF always stands just past it, so that no scanning
 * loop needs a bound of its own.
 */
final class TextBuffer {
  private static final int FIRST_SIZE = 8 << 10;
  private static final int USUAL_SIZE = 128 << 10;
  private static final int SLACK = 2 * Stops.CHUNK;

  private final InputStream source;
  private byte[] bytes = new byte[SLACK];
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
   * small, for headers and short ranges, and doubles while one record fills it, up to a limit.
   */
  void refill(int keepFrom, int longestRecord) throws IOException {
    int kept = limit - keepFrom;
    int size = bytes.length - SLACK;
    if (size < USUAL_SIZE || kept > size / 2) {
      size = Math.min(Math.max(FIRST_SIZE, 2 * size), longestRecord + USUAL_SIZE);
    }
    byte[] target = size + SLACK == bytes.length ? bytes : new byte[size + SLACK];
    System.arraycopy(bytes, keepFrom, target, 0, kept);
    bytes = target;
    offsetOfStart += keepFrom;
    limit = kept + source.readNBytes(bytes, kept, size - kept);
    drained = limit < size;
    bytes[limit] = '\n';
  }
}
