package dev.joist.format.parquet.write;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.value.Digits;
import dev.joist.kernel.value.Floats;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** The least and the greatest value of a chunk, in the order that Parquet defines for its type. */
final class Bounds {
  /**
   * The longest minimum or maximum that is written. A chunk with a longer one gets neither, to keep
   * the footer small.
   */
  private static final int MAX_BYTES = 256;

  private final Order order;
  private final Bytes least = new Bytes();
  private final Bytes greatest = new Bytes();
  private long leastRank = Long.MAX_VALUE;
  private long greatestRank = Long.MIN_VALUE;
  private boolean empty = true;
  private boolean hasNaN;

  private enum Order {
    SIGNED,
    UNSIGNED,
    FLOATING,
    BYTES,
    BIG_ENDIAN,
    NONE
  }

  Bounds(Node.Leaf leaf) {
    ColumnType type = leaf.type();
    if (type == Simple.INT96
        || type == Simple.INTERVAL
        || (type instanceof ColumnType.Binary binary && !binary.annotation().isEmpty())) {
      order = Order.NONE;
    } else if (type instanceof ColumnType.Floating) {
      order = Order.FLOATING;
    } else if (leaf.physical() == Type.INT32 || leaf.physical() == Type.INT64) {
      order =
          type instanceof ColumnType.Int whole && !whole.signed() ? Order.UNSIGNED : Order.SIGNED;
    } else {
      order = type instanceof ColumnType.Decimal ? Order.BIG_ENDIAN : Order.BYTES;
    }
  }

  void add(byte[] bytes, int from, int to) {
    long rank = rank(bytes, from, to);
    if (rank <= leastRank && (empty || rank < leastRank || compare(bytes, from, to, least) < 0)) {
      leastRank = rank;
      keep(bytes, from, to, least);
    }
    if (rank >= greatestRank
        && (empty || rank > greatestRank || compare(bytes, from, to, greatest) > 0)) {
      greatestRank = rank;
      keep(bytes, from, to, greatest);
    }
    empty = false;
  }

  /** Returns a sort key for a value. If two keys are equal, the values' bytes must be compared. */
  private long rank(byte[] bytes, int from, int to) {
    return switch (order) {
      case SIGNED -> Digits.read(bytes, from, to);
      case UNSIGNED -> Digits.read(bytes, from, to) ^ Long.MIN_VALUE;
      case FLOATING -> {
        double value = Floats.read(bytes, from, to);
        hasNaN |= Double.isNaN(value);
        long bits = Double.doubleToRawLongBits(value);
        yield bits < 0 ? bits ^ Long.MAX_VALUE : bits;
      }
      case BYTES ->
          Long.reverseBytes(
                  Swar.word(bytes, from) & Swar.firstBytes(Math.min(Long.BYTES, to - from)))
              ^ Long.MIN_VALUE;
      case BIG_ENDIAN -> Long.reverseBytes(Swar.word(bytes, from));
      case NONE -> 0;
    };
  }

  private static int compare(byte[] bytes, int from, int to, Bytes bound) {
    return Arrays.compareUnsigned(bytes, from, to, bound.array(), 0, bound.size());
  }

  private static void keep(byte[] bytes, int from, int to, Bytes bound) {
    bound.clear();
    bound.add(bytes, from, to);
  }

  /**
   * Returns the minimum and maximum, if they are usable. A chunk with a NaN gets none, since a
   * reader that filters by them would skip the NaN.
   */
  Statistics statistics() {
    if (empty
        || hasNaN
        || order == Order.NONE
        || Math.max(least.size(), greatest.size()) > MAX_BYTES) {
      return new Statistics();
    }
    return new Statistics()
        .setMin_value(signZero(least, true))
        .setMax_value(signZero(greatest, false));
  }

  /**
   * Returns a bound's bytes. The format requires a zero to be written as -0 in a minimum, and as +0
   * in a maximum.
   */
  private byte[] signZero(Bytes bound, boolean negative) {
    byte[] bytes = bound.toArray();
    if (order == Order.FLOATING && Floats.read(bound.array(), 0, bound.size()) == 0) {
      bytes[bytes.length - 1] = (byte) (negative ? 0x80 : 0);
    }
    return bytes;
  }
}
