package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import java.math.BigDecimal;
import java.math.MathContext;

/** The bytes and the text of {@link ColumnType.Floating} values. */
public final class Floats {
  private static final int HALF_BYTES = 2;
  private static final int HALF_FRACTION_BITS = 10;
  private static final int HALF_BIAS = 15;
  private static final int HALF_INFINITY = 0x7C00;
  private static final int HALF_SIGN = 0x8000;

  private Floats() {}

  /** Returns the value that two, four or eight bytes hold. */
  public static double read(byte[] bytes, int from, int to) {
    return switch (to - from) {
      case HALF_BYTES -> half(Swar.getInt(bytes, from) & 0xFFFF);
      case Float.BYTES -> Float.intBitsToFloat(Swar.getInt(bytes, from));
      default -> Double.longBitsToDouble(Swar.word(bytes, from));
    };
  }

  private static double half(int bits) {
    int magnitude = bits & ~HALF_SIGN;
    double value =
        magnitude < HALF_INFINITY
            ? halfMagnitude(magnitude)
            : magnitude == HALF_INFINITY ? Double.POSITIVE_INFINITY : Double.NaN;
    return bits == magnitude ? value : -value;
  }

  private static double halfMagnitude(int bits) {
    int exponent = Math.max(1, bits >> HALF_FRACTION_BITS);
    return Math.scalb(
        (double) (bits - ((exponent - 1) << HALF_FRACTION_BITS)),
        exponent - HALF_BIAS - HALF_FRACTION_BITS);
  }

  /** Adds a value that a float of 32 or 64 bits holds exactly. */
  public static void add(double value, int bits, Bytes out) {
    if (bits == Float.SIZE) {
      out.addInt(Float.floatToRawIntBits((float) value));
    } else {
      out.addLong(Double.doubleToRawLongBits(value));
    }
  }

  /** Adds the fewest digits that read back as the same float of this size. */
  public static void addText(byte[] bytes, int from, int to, Bytes out) {
    double value = read(bytes, from, to);
    long millionths = Math.round(value * 1e6);
    if (!Double.isFinite(value)) {
      out.add(Double.toString(value).getBytes(US_ASCII));
    } else if (value == 0) {
      out.add((1 / value < 0 ? "-0" : "0").getBytes(US_ASCII));
    } else if (to - from == Double.BYTES && Math.abs(value) < 1e9 && millionths / 1e6 == value) {
      // Two decimals of at most 15 digits never parse to the same double, so these digits are the
      // shortest.
      Decimals.addText(millionths, 6, out);
      Decimals.dropTrailingZeros(out);
    } else {
      Decimals.addShortest(
          to - from == HALF_BYTES
              ? shortestHalf(value, Swar.getInt(bytes, from) & 0x7FFF)
              : shortest(value, to - from == Float.BYTES),
          out);
    }
  }

  /**
   * Returns the shortest decimal that reads back as the value. It uses Jackson, since Java 17's
   * {@code toString} gives too many digits for some values.
   */
  private static BigDecimal shortest(double value, boolean single) {
    BigDecimal digits =
        new BigDecimal(
            single
                ? NumberOutput.toString((float) value, true)
                : NumberOutput.toString(value, true));
    if (Math.abs(value) >= (single ? Float.MIN_NORMAL : Double.MIN_NORMAL)) {
      return digits;
    }
    // Jackson always gives at least two digits, but one is enough for some subnormal values.
    BigDecimal one = digits.round(new MathContext(1));
    return (single ? one.floatValue() : one.doubleValue()) == value ? one : digits;
  }

  /** Returns the shortest decimal that reads back as a finite double. */
  public static BigDecimal shortest(double value) {
    return shortest(value, false);
  }

  private static BigDecimal shortestHalf(double value, int magnitude) {
    double below = (halfMagnitude(magnitude - 1) + Math.abs(value)) / 2;
    double above = (halfMagnitude(magnitude + 1) + Math.abs(value)) / 2;
    for (int digits = 1; ; digits++) {
      BigDecimal rounded = new BigDecimal(value).round(new MathContext(digits));
      double size = Math.abs(rounded.doubleValue());
      if ((size > below && size < above)
          || (magnitude % 2 == 0 && (size == below || size == above))) {
        return rounded;
      }
    }
  }
}
