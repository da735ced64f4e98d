package dev.joist.kernel.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes each value with a length prefix, or a null marker, for a sink that decodes the rows again.
 *
 * @param fill what stands for an absent value in a column of text, or null to write a null
 * @param forms the form of each column
 */
public record PrefixedCellEncoder(@Nullable String fill, List<ValueForm> forms)
    implements CellEncoder {
  @Override
  public ValueForm form(int column, ColumnType type) {
    return forms.get(column);
  }

  @Override
  public CellEncoder slice(int from, int to) {
    return new PrefixedCellEncoder(fill, List.copyOf(forms.subList(from, to)));
  }

  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    for (ColumnVector column : columns) {
      if (column.isNull(row)) {
        out.addNull();
      } else {
        out.addWithLength(column.bytes(), column.start(row), column.end(row));
      }
    }
  }

  /** Writes column by column, because lengths within one column are far easier to predict. */
  @Override
  public void write(ColumnVector[] columns, int rows, Bytes out, long[] spans) {
    if (!makeRoom(columns, rows, 1, out, spans)) {
      CellEncoder.super.write(columns, rows, out, spans);
      return;
    }
    for (ColumnVector column : columns) {
      append(column, rows, out.array(), spans);
    }
  }

  /**
   * Gives each row an empty span with room for its values and their prefixes. Returns false if a
   * value's length may need more than one byte.
   */
  static boolean makeRoom(
      ColumnVector[] columns, int rows, int prefixBytes, Bytes out, long[] spans) {
    Arrays.fill(spans, 0, rows, (long) prefixBytes * columns.length + Bytes.SHORT_COPY_BYTES);
    int longest = 0;
    for (ColumnVector column : columns) {
      longest |= addLengths(column, rows, spans);
    }
    if (longest > Bytes.MAX_SHORT_LENGTH) {
      return false;
    }
    for (int row = 0; row < rows; row++) {
      spans[row] = out.extend((int) spans[row]);
    }
    return true;
  }

  /** Adds each value's length to its row's sum, and returns an upper bound on those lengths. */
  private static int addLengths(ColumnVector column, int rows, long[] sums) {
    int all = 0;
    for (int row = 0; row < rows; row++) {
      int length = Span.length(column.span(row));
      sums[row] += length;
      all |= length;
    }
    return all;
  }

  private static void append(ColumnVector column, int rows, byte[] into, long[] spans) {
    byte[] bytes = column.bytes();

    for (int row = 0; row < rows; row++) {
      long value = column.span(row);
      int at = Span.end(spans[row]);
      into[at] = (byte) (Span.length(value) | (-(column.nulls() >>> row & 1) & Bytes.NULL_MARK));
      Bytes.copy(bytes, Span.start(value), into, at + 1, Span.length(value));
      spans[row] += Span.of(0, 1 + Span.length(value));
    }
  }

  /**
   * Decodes consecutive rows from the start of {@code bytes} into the positions of the vectors
   * whose bits are set in {@code rows}. No bytes are copied.
   */
  public static void read(byte[] bytes, long rows, ColumnVector[] into) {
    for (ColumnVector column : into) {
      column.pointInto(bytes);
    }
    int at = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      for (ColumnVector column : into) {
        if (Bytes.isNull(bytes, at)) {
          column.setNulls(Long.lowestOneBit(rest));
          at++;
        } else {
          int start = Bytes.contentStart(bytes, at);
          at = Bytes.contentEnd(bytes, at);
          column.set(Long.numberOfTrailingZeros(rest), start, at);
        }
      }
    }
  }

  @Override
  public byte[] constant(@Nullable String value) {
    ValueForm form = forms.get(0);
    boolean holdsText =
        form.style() == ValueForm.Style.TEXT || form.type() == ColumnType.Simple.TEXT;
    String text = value == null && holdsText ? fill : value;
    Bytes out = new Bytes();
    if (text == null) {
      out.addNull();
    } else {
      byte[] bytes = text.getBytes(UTF_8);
      out.addWithLength(bytes, 0, bytes.length);
    }
    return out.toArray();
  }
}
