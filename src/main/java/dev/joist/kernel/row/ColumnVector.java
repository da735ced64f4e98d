package dev.joist.kernel.row;

import org.jspecify.annotations.Nullable;

/**
 * The values of one column for the rows of a {@link RowBatch}. All the values lie in one array,
 * which is either the vector's own buffer or a borrowed one. A null value has length zero.
 */
public final class ColumnVector {
  private final long[] spans;
  private final Bytes own = new Bytes();
  private int origin;
  private byte @Nullable [] foreign;
  private long nulls;
  private long absent;
  private final int[] numbers;
  private int dictionarySize;

  /** A vector whose values have this {@link Fields#origin}. */
  public ColumnVector(int origin) {
    this(origin, RowBatch.MAX_ROWS);
  }

  /**
   * Creates a vector with a smaller capacity, for a table that is too wide to give every column a
   * full one.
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

  /**
   * Resets the vector for values in a borrowed array, which must have the slack that {@link Swar}
   * needs.
   */
  public void pointInto(byte[] bytes) {
    // Skip a needless store: writing a reference dirties the garbage collector's card table, which
    // threads contend for.
    if (foreign != bytes) {
      foreign = bytes;
    }
    nulls = 0;
    absent = 0;
    dictionarySize = 0;
  }

  /**
   * Resets the vector for values from a dictionary of {@code size} entries, whose array never
   * changes. The caller must also store each non-null row's dictionary index in {@link #numbers}.
   */
  public void pointIntoDictionary(byte[] bytes, int size) {
    pointInto(bytes);
    dictionarySize = size;
  }

  /** Returns the number of dictionary entries, or 0 if the values are not from a dictionary. */
  public int dictionarySize() {
    return dictionarySize;
  }

  /** Returns each row's number in the dictionary. */
  public int[] numbers() {
    return numbers;
  }

  /**
   * Resets the vector for values that the caller appends to {@link #buffer}, and returns that
   * buffer.
   */
  public Bytes clear() {
    foreign = null;
    nulls = 0;
    absent = 0;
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

  public void set(int row, long span) {
    spans[row] = span;
  }

  /** Points at a set of another vector's rows, which follow each other here. */
  public void select(ColumnVector other, long rows) {
    pointIntoDictionary(other.bytes(), other.dictionarySize);
    int to = 0;
    for (long rest = rows; rest != 0; rest &= rest + Long.lowestOneBit(rest)) {
      int from = Long.numberOfTrailingZeros(rest);
      int run = Long.numberOfTrailingZeros(~(rest >>> from));
      System.arraycopy(other.spans, from, spans, to, run);
      if (dictionarySize > 0) {
        System.arraycopy(other.numbers, from, numbers, to, run);
      }
      nulls |= (other.nulls >>> from & -1L >>> (Long.SIZE - run)) << to;
      to += run;
    }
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

  /** Says which of the nulls were not written as null: their object or file has no such column. */
  public void setAbsent(long rows) {
    absent = rows;
  }

  public long absent() {
    return absent;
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

  public void copySpans(long[] into, int rows) {
    System.arraycopy(spans, 0, into, 0, rows);
  }

  public int start(int row) {
    return Span.start(spans[row]);
  }

  public int end(int row) {
    return Span.end(spans[row]);
  }

  /** For a vector that takes values from several columns in turn. */
  public void setOrigin(int other) {
    origin = other;
  }

  public int origin() {
    return origin;
  }
}
