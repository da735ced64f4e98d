package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Swar;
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
    int at = position;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int length = width;
      if (width == 0) {
        length = Swar.getInt(bytes, at);
        at += Integer.BYTES;
      }
      if (length < 0 || length > end - at) {
        throw new EOFException();
      }
      if (isText) {
        ValueDecoder.checkText(bytes, at, at + length);
      }
      into.set(Long.numberOfTrailingZeros(rest), at, at + length);
      at += length;
    }
    position = at;
  }
}
