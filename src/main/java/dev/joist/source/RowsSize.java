package dev.joist.source;

import dev.joist.kernel.row.Slice;

/**
 * An estimate of the rows that an input gives a join.
 *
 * @param dataBytes the bytes of the columns that they keep
 * @param rows how many there are
 */
public record RowsSize(long dataBytes, long rows) {
  /** What an encoded row adds to its values: its flags, its lengths and perhaps its key again. */
  private static final int ENCODING_BYTES_PER_ROW = 8;

  public long encodedBytes() {
    return dataBytes + ENCODING_BYTES_PER_ROW * rows;
  }

  /** Returns an estimate of their {@link Slice#memoryBytes}. */
  public long memoryBytes() {
    return encodedBytes() + Slice.INDEX_BYTES_PER_ROW * rows;
  }
}
