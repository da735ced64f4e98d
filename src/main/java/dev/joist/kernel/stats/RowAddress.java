package dev.joist.kernel.stats;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import java.io.Serializable;
import java.util.Comparator;

/**
 * Says which row of which input a value came from, once that row is in a join. Unlike a row id, it
 * is the same under every plan.
 *
 * @param sameLine how many rows come before it on its line, as in a JSON array or an unpivoted row
 */
public record RowAddress(int input, int file, long line, int sameLine)
    implements Serializable, Comparable<RowAddress> {
  /** The type of the column that carries it. The input is the value's origin. */
  public static final ColumnType TYPE = new ColumnType.Binary(0, "row address");

  /**
   * Nearly every address is one word: its line, its file, and a clear bit. Any other begins with
   * its line and a set bit.
   */
  private static final int LINE_SHIFT = 17;

  private static final Comparator<RowAddress> ORDER =
      Comparator.comparingInt(RowAddress::input)
          .thenComparingInt(RowAddress::file)
          .thenComparingLong(RowAddress::line)
          .thenComparingInt(RowAddress::sameLine);

  private static boolean isShort(int file, long line, int sameLine) {
    return sameLine == 0
        && file >>> (LINE_SHIFT - 1) == 0
        && line >>> (Long.SIZE - LINE_SHIFT) == 0;
  }

  public static void write(int file, long line, int sameLine, Bytes out) {
    if (isShort(file, line, sameLine)) {
      out.addLong(line << LINE_SHIFT | (long) file << 1);
    } else {
      out.addLong(line << 1 | 1);
      out.addInt(file);
      out.addInt(sameLine);
    }
  }

  /** Fills an empty vector for rows that have one line each, from a first. */
  public static void writeInTurn(int file, long firstLine, int rows, ColumnVector into) {
    Bytes out = into.buffer();
    for (int row = 0; row < rows; row++) {
      int start = out.size();
      write(file, firstLine + row, 0, out);
      into.set(row, start, out.size());
    }
  }

  public static RowAddress read(int input, byte[] bytes, int at) {
    long word = Swar.word(bytes, at);
    return (word & 1) == 0
        ? new RowAddress(input, (int) (word & ~(-1L << LINE_SHIFT)) >> 1, word >>> LINE_SHIFT, 0)
        : new RowAddress(
            input,
            Swar.getInt(bytes, at + Long.BYTES),
            word >> 1,
            Swar.getInt(bytes, at + Long.BYTES + Integer.BYTES));
  }

  @Override
  public int compareTo(RowAddress other) {
    return ORDER.compare(this, other);
  }
}
