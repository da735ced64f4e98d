package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The bytes and the text of {@link ColumnType.Decimal} values. */
public final class Decimals {
  private Decimals() {}

  /** Returns the conversion from big-endian bytes of any length, as files may hold a decimal. */
  public static Conversion fromBigEndian(ColumnType.Decimal type) {
    int width = type.bytes();
    return (bytes, from, to, out) -> {
      if (to - from > Long.BYTES || width > Long.BYTES || from == to) {
        add(from == to ? BigInteger.ZERO : new BigInteger(bytes, from, to - from), width, out);
      } else {
        add(
            Long.reverseBytes(Swar.word(bytes, from)) >> (Byte.SIZE * (Long.BYTES - (to - from))),
            width,
            out);
      }
    };
  }

  /** Returns the conversion from an integer of four or eight bytes. */
  public static Conversion fromInteger(ColumnType.Decimal type) {
    int width = type.bytes();
    return (bytes, from, to, out) -> add(Digits.read(bytes, from, to), width, out);
  }

  static void add(long unscaled, int width, Bytes out) {
    if (width == Long.BYTES || (width == Integer.BYTES && (int) unscaled == unscaled)) {
      out.addFirstBytes(unscaled, width);
    } else {
      add(BigInteger.valueOf(unscaled), width, out);
    }
  }

  private static void add(BigInteger unscaled, int width, Bytes out) {
    if (unscaled.bitLength() >= Byte.SIZE * width) {
      throw new UnfitValueException(
          "a decimal has more digits than its column declares. Write the file again.");
    }
    if (width <= Long.BYTES) {
      out.addFirstBytes(unscaled.longValue(), width);
      return;
    }
    byte[] bytes = unscaled.toByteArray();
    for (int i = bytes.length; i < width; i++) {
      out.add(unscaled.signum() < 0 ? -1 : 0);
    }
    out.add(bytes);
  }

  /** Reads the text of a number that a decimal of this scale and width holds. */
  static void parse(byte[] bytes, int from, int to, int scale, int width, Bytes out) {
    long unscaled = 0;
    int decimals = 0;
    int at = bytes[from] == '-' ? from + 1 : from;
    for (; at < to && bytes[at] <= '9'; at++) {
      if (bytes[at] == '.') {
        decimals = to - at - 1;
      } else {
        unscaled = 10 * unscaled + (bytes[at] - '0');
      }
    }
    if (at == to && width <= Long.BYTES) {
      unscaled *= Digits.powerOfTen(scale - decimals);
      add(bytes[from] == '-' ? -unscaled : unscaled, width, out);
    } else {
      add(
          new BigDecimal(new String(bytes, from, to - from, US_ASCII))
              .setScale(scale, RoundingMode.UNNECESSARY)
              .unscaledValue(),
          width,
          out);
    }
  }

  static void addText(byte[] bytes, int from, int to, int scale, Bytes out) {
    if (to - from <= Long.BYTES) {
      addText(Digits.read(bytes, from, to), scale, out);
    } else {
      out.add(
          new BigDecimal(new BigInteger(bytes, from, to - from), scale)
              .toPlainString()
              .getBytes(US_ASCII));
    }
  }

  static void addText(long unscaled, int scale, Bytes out) {
    long unit = Digits.powerOfTen(scale);
    long whole = unscaled / unit;
    if (unscaled < 0) {
      out.add('-');
    }
    Digits.addUnsigned(Math.abs(whole), out);
    if (scale > 0) {
      out.add('.');
      Digits.addPadded(Math.abs(unscaled - whole * unit), scale, out);
    }
  }

  /**
   * Drops the zeros at the end of a buffer's last number, which has a point, and then a bare point.
   */
  static void dropTrailingZeros(Bytes out) {
    int end = out.size();
    while (out.array()[end - 1] == '0') {
      end--;
    }
    out.truncate(out.array()[end - 1] == '.' ? end - 1 : end);
  }

  /** Adds a number in its fewest digits, with no exponent from 1e-6 to below 1e21. */
  static void addShortest(BigDecimal number, Bytes out) {
    BigDecimal bare = number.stripTrailingZeros();
    long exponent = bare.precision() - 1L - bare.scale();
    String text =
        exponent >= -6 && exponent < 21
            ? bare.toPlainString()
            : new BigDecimal(bare.unscaledValue(), bare.precision() - 1).toPlainString()
                + (exponent < 0 ? "e" : "e+")
                + exponent;
    out.add(text.getBytes(US_ASCII));
  }
}
