package dev.joist.kernel.row;

/**
 * The start of an encoded row: a byte of flags, the key, and then the label if it differs from the
 * key. Both have a length prefix. The label is the key as the input spelled it.
 *
 * <p>A key that lies inside the first cell is not stored twice. A marker then replaces its length
 * prefix, followed by its offset and its length.
 */
final class RowHead {
  /** The bytes of a label that examples keep, so that huge keys cannot fill the driver. */
  private static final int MAX_LABEL_BYTES = 1_000;

  private static final int KEY_IN_CELL = Bytes.MAX_SHORT_LENGTH + 1;
  private static final int KEY_IN_CELL_BYTES = 4;

  private RowHead() {}

  static long key(byte[] bytes, int head) {
    if (bytes[head + 1] != (byte) KEY_IN_CELL) {
      return Span.content(bytes, head + 1);
    }
    int start = head + (bytes[head + 2] & 0xFF);
    return Span.of(start, start + (bytes[head + 3] & 0xFF));
  }

  /** Returns the index of the first cell's length. */
  static int end(byte[] bytes, int head, long key) {
    if (bytes[head + 1] == (byte) KEY_IN_CELL) {
      return head + KEY_IN_CELL_BYTES;
    }
    int keyEnd = Span.end(key);
    return (bytes[head] & Row.LABELLED) == 0 ? keyEnd : Bytes.contentEnd(bytes, keyEnd);
  }

  /** Returns the span of a label, cut to {@link #MAX_LABEL_BYTES}. */
  static long label(byte[] bytes, long key, int flags) {
    long label = (flags & Row.LABELLED) == 0 ? key : Span.content(bytes, Span.end(key));
    int start = Span.start(label);
    return Span.length(label) > MAX_LABEL_BYTES ? Span.of(start, start + MAX_LABEL_BYTES) : label;
  }

  /** Adds a head. If the flags say that there is a label, it follows the key in this array. */
  static void write(byte[] bytes, long key, int flags, Bytes out) {
    int keyEnd = Span.end(key);
    out.add(flags);
    out.addWithLength(bytes, Span.start(key), keyEnd);
    if ((flags & Row.LABELLED) != 0) {
      out.add(bytes, keyEnd, Bytes.contentEnd(bytes, keyEnd));
    }
  }

  /** Returns whether a key lies inside a cell that is short enough for one-byte offsets. */
  static boolean canShare(long key, long cell) {
    return Span.start(cell) <= Span.start(key)
        && Span.end(key) <= Span.end(cell)
        && Span.length(cell) < Bytes.MAX_SHORT_LENGTH - KEY_IN_CELL_BYTES;
  }

  /** Appends a head with no flags, and then the first cell. Requires {@link #canShare}. */
  static void writeWithCell(byte[] bytes, long key, long cell, Bytes out) {
    int length = Span.length(cell);
    int at = out.size();
    int cellAt = KEY_IN_CELL_BYTES + 1;
    byte[] into = out.arrayWithRoom(at, cellAt + length + Bytes.SHORT_COPY_BYTES);
    long place =
        KEY_IN_CELL | (cellAt + Span.start(key) - Span.start(cell)) << 8 | Span.length(key) << 16;
    Swar.setWord(into, at, place << 8 | (long) length << 32);
    Bytes.copy(bytes, Span.start(cell), into, at + cellAt, length);
    out.truncate(at + cellAt + length);
  }
}
