package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.row.Utf8;
import dev.joist.table.typed.TypedValues;
import java.io.EOFException;
import java.io.IOException;

/**
 * Decodes the PLAIN encoding: values end to end, each after its length unless the width is fixed.
 * Vectors point into the page, so no value is copied.
 */
final class PlainDecoder implements ValueDecoder {
  private final byte[] bytes;
  private final int end;
  private final int width;
  private final boolean isText;
  private int position;

  PlainDecoder(Node.Leaf leaf, byte[] bytes, int from, int to) {
    this.bytes = bytes;
    position = from;
    end = to;
    width = leaf.width();
    isText = leaf.type().isText();
  }

  @Override
  public void read(long rows, ColumnVector into) throws IOException {
    into.pointInto(bytes);
    int from = position;
    if (width > 0) {
      readFixed(rows, into);
    } else {
      readPrefixed(rows, into);
    }
    // Short lengths are ASCII too, so one look at all the bytes mostly settles it.
    if (isText && !Utf8.isAscii(bytes, from, position)) {
      for (long rest = rows; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        TypedValues.checkText(bytes, into.start(row), into.end(row));
      }
    }
  }

  private void readFixed(long rows, ColumnVector into) throws EOFException {
    if ((long) width * Long.bitCount(rows) > end - position) {
      throw new EOFException();
    }
    int at = position;
    for (long rest = rows; rest != 0; rest &= rest - 1, at += width) {
      into.set(Long.numberOfTrailingZeros(rest), at, at + width);
    }
    position = at;
  }

  private void readPrefixed(long rows, ColumnVector into) throws EOFException {
    int at = position;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int length = Swar.getInt(bytes, at);
      at += Integer.BYTES;
      if (length < 0 || length > end - at) {
        throw new EOFException();
      }
      into.set(Long.numberOfTrailingZeros(rest), at, at + length);
      at += length;
    }
    position = at;
  }
}
