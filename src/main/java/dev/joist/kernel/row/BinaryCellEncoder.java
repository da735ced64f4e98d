package dev.joist.kernel.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * Encodes rows that Joist will read again. Each value is stored unquoted, with its length and its
 * {@link Fields#origin}, so that a later join can tell a null from any text and can apply the
 * conventions of the value's own input.
 */
public record BinaryCellEncoder() implements CellEncoder {

  /** The origin of a value that no input gave, such as an indicator. */
  public static final int MADE = -2;

  private static final int ORIGIN_BYTES = 2;

  /** Each input has two origins, and an origin is stored in two bytes. */
  public static final int MAX_INPUTS = (1 << 15) - 1;

  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    for (ColumnVector column : columns) {
      write(
          column.isNull(row) ? Fields.NULL : column.origin(),
          column.bytes(),
          column.start(row),
          column.end(row),
          out);
    }
  }

  /** Writes column by column, because lengths within one column are far easier to predict. */
  @Override
  public void write(ColumnVector[] columns, int rows, Bytes out, long[] spans) {
    if (!PrefixedCellEncoder.makeRoom(columns, rows, ORIGIN_BYTES + 1, out, spans)) {
      CellEncoder.super.write(columns, rows, out, spans);
      return;
    }
    for (ColumnVector column : columns) {
      append(column, rows, out.array(), spans);
    }
  }

  private static void append(ColumnVector column, int rows, byte[] into, long[] spans) {
    byte[] bytes = column.bytes();
    for (int row = 0; row < rows; row++) {
      long value = column.span(row);
      int at = Span.end(spans[row]);
      int origin = (column.isNull(row) ? Fields.NULL : column.origin()) - MADE;
      Swar.setInt(
          into,
          at,
          (origin >> Byte.SIZE)
              | ((origin & 0xFF) << Byte.SIZE)
              | (Span.length(value) << Short.SIZE));
      Bytes.copy(bytes, Span.start(value), into, at + ORIGIN_BYTES + 1, Span.length(value));
      spans[row] += Span.of(0, ORIGIN_BYTES + 1 + Span.length(value));
    }
  }

  private static void write(int origin, byte[] bytes, int from, int to, Bytes out) {
    int at = out.extend(ORIGIN_BYTES);
    byte[] into = out.array();
    into[at] = (byte) ((origin - MADE) >> Byte.SIZE);
    into[at + 1] = (byte) (origin - MADE);
    out.addWithLength(bytes, from, to);
  }

  @Override
  public byte[] constant(@Nullable String value) {
    Bytes out = new Bytes();
    byte[] text = requireNonNullElse(value, "").getBytes(UTF_8);
    write(value == null ? Fields.NULL : MADE, text, 0, text.length, out);
    return out.toArray();
  }

  /** Returns the origin of the value at an index. */
  public static int origin(byte[] bytes, int at) {
    return ((bytes[at] & 0xFF) << Byte.SIZE | (bytes[at + 1] & 0xFF)) + MADE;
  }

  /** Returns the index of the first content byte of the value that is encoded at {@code at}. */
  public static int start(byte[] bytes, int at) {
    return Bytes.contentStart(bytes, at + ORIGIN_BYTES);
  }

  /** Returns the index after the value that is encoded at {@code at}. */
  public static int end(byte[] bytes, int at) {
    return Bytes.contentEnd(bytes, at + ORIGIN_BYTES);
  }

  /** Reads the record at an index, and returns the index of the next. */
  public static int read(byte[] bytes, int from, int width, Fields into) {
    into.reset(bytes);
    int at = from;
    for (int column = 0; column < width; column++) {
      int origin = origin(bytes, at);
      int start = start(bytes, at);
      at = end(bytes, at);
      into.add(start, at, origin, false);
    }
    return at;
  }
}
