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

  private static final int BYTES = 2 * Long.BYTES;

  private static final Comparator<RowAddress> ORDER =
      Comparator.comparingInt(RowAddress::input)
          .thenComparingInt(RowAddress::file)
          .thenComparingLong(RowAddress::line)
          .thenComparingInt(RowAddress::sameLine);

  public static void write(int file, long line, int sameLine, Bytes out) {
    out.addInt(file);
    out.addInt(sameLine);
    out.addLong(line);
  }

  /** Fills an empty vector for rows that have one line each, from a first. */
  public static void writeInTurn(int file, long firstLine, int rows, ColumnVector into) {
    into.buffer().extend(rows * BYTES);
    byte[] bytes = into.buffer().array();
    for (int row = 0, at = 0; row < rows; row++, at += BYTES) {
      Swar.setWord(bytes, at, Integer.toUnsignedLong(file));
      Swar.setWord(bytes, at + Long.BYTES, firstLine + row);
      into.set(row, at, at + BYTES);
    }
  }

  public static RowAddress read(int input, byte[] bytes, int at) {
    return new RowAddress(
        input,
        Swar.getInt(bytes, at),
        Swar.word(bytes, at + 2 * Integer.BYTES),
        Swar.getInt(bytes, at + Integer.BYTES));
  }

  @Override
  public int compareTo(RowAddress other) {
    return ORDER.compare(this, other);
  }
}
