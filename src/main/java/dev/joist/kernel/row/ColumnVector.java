package dev.joist.kernel.row;

import org.jspecify.annotations.Nullable;

/**
 * The values of one column in the rows of a {@link RowBatch}. They lie in one array: its own, or
 * one that it only points into. A null value is empty.
 */
public final class ColumnVector {
  private final long[] spans;
  private final Bytes own = new Bytes();
  private final int origin;
  private byte @Nullable [] foreign;
  private long nulls;
  private final int[] numbers;
  private int dictionarySize;

  /** A vector whose values have this {@link Fields#origin}. */
  public ColumnVector(int origin) {
    this(origin, RowBatch.MAX_ROWS);
  }

  /**
   * A vector of at most so many rows, for a table whose columns are too many to give each a full
   * one.
   */
  public ColumnVector(int origin, int capacity) {
    this.origin = origin;
    spans = new long[capacity];
    numbers = new int[capacity];
  }

  /** Returns an empty vector with this one's origin and capacity. */
  public ColumnVector newSibling() {
    return new ColumnVector(origin, spans.length);
  }

  /** Begins values that lie in this array, which has the slack that {@link Swar} needs. */
  public void pointInto(byte[] bytes) {
    // Storing a reference marks a card of the garbage collector's, which other threads may share.
    if (foreign != bytes) {
      foreign = bytes;
    }
    nulls = 0;
    dictionarySize = 0;
  }

  /**
   * Begins values from a dictionary of so many, whose array never changes. The caller also gives
   * each row that has a value its place in {@link #numbers}.
   */
  public void pointIntoDictionary(byte[] bytes, int size) {
    pointInto(bytes);
    dictionarySize = size;
  }

  /** Returns 0 unless its values are from a dictionary. */
  public int dictionarySize() {
    return dictionarySize;
  }

  /** Returns each row's number in the dictionary. */
  public int[] numbers() {
    return numbers;
  }

  /** Begins values that the caller adds to {@link #buffer}. */
  public Bytes clear() {
    foreign = null;
    nulls = 0;
    dictionarySize = 0;
    own.clear();
    return own;
  }

  public Bytes buffer() {
    return own;
  }

  public void set(int row, int from, int to) {
    spans[row] = Span.of(from, to);
  }

  /** Makes a set of rows null. */
  public void setNulls(long rows) {
    nulls |= rows;
    for (long rest = rows & (-1L >>> (Long.SIZE - spans.length)); rest != 0; rest &= rest - 1) {
      spans[Long.numberOfTrailingZeros(rest)] = 0;
    }
  }

  public long nulls() {
    return nulls;
  }

  public boolean isNull(int row) {
    return (nulls >>> row & 1) != 0;
  }

  public byte[] bytes() {
    return foreign == null ? own.array() : foreign;
  }

  public long span(int row) {
    return spans[row];
  }

  public int start(int row) {
    return Span.start(spans[row]);
  }

  public int end(int row) {
    return Span.end(spans[row]);
  }

  public int origin() {
    return origin;
  }
}
