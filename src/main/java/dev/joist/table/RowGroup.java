package dev.joist.table;

import dev.joist.kernel.type.ColumnType;
import java.util.Map;

/**
 * Rows of a file that can be skipped together, with what the file says of their values.
 *
 * @param bounds by the place of each column that has any
 */
public record RowGroup(long rowsBefore, long rows, Map<Integer, Bounds> bounds) {
  /** Values, in the bytes of a type, between which all of a column's lie. */
  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  public record Bounds(ColumnType type, byte[] least, byte[] greatest) {}
}
