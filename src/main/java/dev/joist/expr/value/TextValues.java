package dev.joist.expr.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;

/** Texts, as spans of UTF-8 in arrays that belong to others. */
public final class TextValues extends ValueVector {
  private final byte[][] arrays = new byte[ROWS][];
  private final long[] spans = new long[ROWS];

  /**
   * Each value's {@link Fields#origin}, whose conventions say how it is read as a number or a date.
   */
  private final int[] origins = new int[ROWS];

  public void set(int row, byte[] bytes, int from, int to, int origin) {
    // Skip a needless store: writing a reference dirties the garbage collector's card table.
    if (arrays[row] != bytes) {
      arrays[row] = bytes;
    }
    spans[row] = Span.of(from, to);
    origins[row] = origin;
  }

  /**
   * Sets the first rows to those of a vector. It must be the only way in which they are ever set.
   */
  public void setAll(ColumnVector column, int[] rowOrigins, int rows) {
    if (arrays[0] != column.bytes()) {
      Arrays.fill(arrays, column.bytes());
    }
    column.copySpans(spans, rows);
    System.arraycopy(rowOrigins, 0, origins, 0, rows);
  }

  public byte[] bytes(int row) {
    return arrays[row];
  }

  public int start(int row) {
    return Span.start(spans[row]);
  }

  public int end(int row) {
    return Span.end(spans[row]);
  }

  public int origin(int row) {
    return origins[row];
  }

  public String string(int row) {
    return new String(arrays[row], start(row), Span.length(spans[row]), UTF_8);
  }

  /** Compares by code points, which is the order of the bytes. */
  public int compare(int row, TextValues other) {
    return Arrays.compareUnsigned(
        arrays[row], start(row), end(row), other.arrays[row], other.start(row), other.end(row));
  }

  public boolean isSame(int row, TextValues other) {
    int length = Span.length(spans[row]);
    return length == Span.length(other.spans[row])
        && Swar.equal(arrays[row], start(row), other.arrays[row], other.start(row), length);
  }

  @Override
  public void copy(int row, ValueVector from, int fromRow) {
    TextValues texts = (TextValues) from;
    set(
        row,
        texts.arrays[fromRow],
        texts.start(fromRow),
        texts.end(fromRow),
        texts.origins[fromRow]);
  }
}
