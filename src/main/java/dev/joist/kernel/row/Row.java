package dev.joist.kernel.row;

import java.util.Arrays;

/**
 * A cursor over encoded rows. A row consists of a key and cells. A cell is a run of adjacent
 * columns that is already in its output's format. The encoding is a {@link RowHead}, followed by
 * each cell with a length prefix.
 */
public final class Row {
  public static final int MISSING = 1;
  public static final int LABELLED = 2;

  /** The key has lost digits, so it matches nothing, even where missing keys match. */
  public static final int ROUNDED = 4;

  private final long[] cells;
  private byte[] bytes = new byte[0];
  private int start;
  private int end;
  private int flags;
  private long key;

  public Row(int cellCount) {
    cells = new long[cellCount];
  }

  /** Begins a row that has no key. Its cells must follow. */
  public static void addEmptyHead(Bytes out) {
    RowHead.write(out.array(), 0, 0, out);
  }

  /** Moves to the row at an index, and returns the index of the next. */
  public int read(byte[] array, int from) {
    // Skip a needless store: writing a reference dirties the garbage collector's card table, which
    // threads contend for.
    if (bytes != array) {
      bytes = array;
    }
    start = from;
    flags = array[from] & 0xFF;
    key = RowHead.key(array, from);
    int at = RowHead.end(array, from, key);
    for (int cell = 0; cell < cells.length; cell++) {
      cells[cell] = Span.content(array, at);
      at = Span.end(cells[cell]);
    }
    end = at;
    return at;
  }

  public int cells() {
    return cells.length;
  }

  public boolean isMissing() {
    return (flags & MISSING) != 0;
  }

  public boolean isRounded() {
    return (flags & ROUNDED) != 0;
  }

  /** Whether any row could match this one. */
  public boolean canMatch(boolean matchMissing) {
    return (flags & (matchMissing ? ROUNDED : ROUNDED | MISSING)) == 0;
  }

  public byte[] key() {
    return Arrays.copyOfRange(bytes, Span.start(key), Span.end(key));
  }

  /** The whole row in an array of its own, ready for {@link #read}. */
  public byte[] copy() {
    byte[] copy = new byte[end - start + Swar.SLACK_BYTES];
    System.arraycopy(bytes, start, copy, 0, end - start);
    return copy;
  }

  public long hash() {
    return Swar.hash(bytes, Span.start(key), Span.end(key));
  }

  /** Whether the row at an index of another array has this key. */
  public boolean hasKeyOf(byte[] other, int rowStart) {
    return Swar.equal(bytes, key, other, RowHead.key(other, rowStart));
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  /** Returns the {@link Span} of the label, cut to the length that a report's examples keep. */
  public long labelSpan() {
    return RowHead.label(bytes, key, flags);
  }

  public byte[] label() {
    return Arrays.copyOfRange(bytes, Span.start(labelSpan()), Span.end(labelSpan()));
  }

  /** The {@link Span} of a cell. */
  public long cell(int cell) {
    return cells[cell];
  }

  /** Adds its flags, key and label to a buffer. */
  public void writeHead(Bytes out) {
    RowHead.write(bytes, key, flags, out);
  }

  public void write(Bytes out) {
    out.add(bytes, start, end);
  }
}
