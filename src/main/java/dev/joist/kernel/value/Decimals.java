package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import dev.joist.words.Phrases;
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

  /** Adds an unscaled value in so many bytes. */
  public static void add(long unscaled, int width, Bytes out) {
    if (width == Long.BYTES || (width == Integer.BYTES && (int) unscaled == unscaled)) {
      out.addFirstBytes(unscaled, width);
    } else if (width > Long.BYTES && width <= 2 * Long.BYTES) {
      out.addFirstBytes(unscaled >> 63, width - Long.BYTES);
      out.addLong(Long.reverseBytes(unscaled));
    } else {
      add(BigInteger.valueOf(unscaled), width, out);
    }
  }

  public static void add(BigInteger unscaled, int width, Bytes out) {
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

  /**
   * Reads the text of a number as a decimal.
   *
   * @throws BadValueException if that cannot hold it, as may happen to a computed number
   */
  static void parse(byte[] bytes, int from, int to, ColumnType.Decimal type, int width, Bytes out) {
    long unscaled = 0;
    int decimals = 0;
    int first = bytes[from] == '-' ? from + 1 : from;
    int at = first;
    for (; at < to && bytes[at] <= '9'; at++) {
      if (bytes[at] == '.') {
        decimals = to - at - 1;
      } else {
        unscaled = 10 * unscaled + (bytes[at] - '0');
      }
    }
    int digits = to - first - Integer.signum(decimals) - decimals + type.scale();
    if (at == to
        && decimals <= type.scale()
        && digits <= Math.min(type.precision(), Digits.MAX_LONG_DIGITS)) {
      unscaled *= Digits.powerOfTen(type.scale() - decimals);
      add(first > from ? -unscaled : unscaled, width, out);
      return;
    }
    String text = new String(bytes, from, to - from, US_ASCII);
    BigDecimal number = new BigDecimal(text);
    BigDecimal fitted = number.setScale(type.scale(), RoundingMode.DOWN);
    if (fitted.compareTo(number) != 0 || fitted.precision() > type.precision()) {
      throw new BadValueException(
          Phrases.quoted(text)
              + " does not fit "
              + type.describe()
              + ", the type of its column in the output",
          "Give the expression that computes it a round() or a cast().");
    }
    add(fitted.unscaledValue(), width, out);
  }

  static void addText(byte[] bytes, int from, int to, int scale, Bytes out) {
    if (to - from <= Long.BYTES) {
      addText(Digits.read(bytes, from, to), scale, out);
    } else if (scale <= Digits.MAX_LONG_DIGITS && fitsLong(bytes, from, to)) {
      addText(unscaled(bytes, from, to), scale, out);
    } else {
      out.add(
          new BigDecimal(new BigInteger(bytes, from, to - from), scale)
              .toPlainString()
              .getBytes(US_ASCII));
    }
  }

  /** Adds the text of a number whose scale is at most 18. */
  public static void addText(long unscaled, int scale, Bytes out) {
    if (unscaled < 0) {
      out.add('-');
    }
    if (unscaled > -Digits.wordLimit(scale) && unscaled < Digits.wordLimit(scale)) {
      Digits.addWord((int) Math.abs(unscaled), scale, out);
      return;
    }
    long unit = Digits.powerOfTen(scale);
    long whole = unscaled / unit;
    Digits.addUnsigned(Math.abs(whole), out);
    if (scale > 0) {
      out.add('.');
      Digits.addPadded(Math.abs(unscaled - whole * unit), scale, out);
    }
  }

  /**
   * Drops the zeros at the end of a buffer's last number, which has a point, and then a bare point.
   */
  public static void dropTrailingZeros(Bytes out) {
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

  /** Returns whether a long holds the unscaled value of a decimal. */
  public static boolean fitsLong(byte[] bytes, int from, int to) {
    int sign = to - from > Long.BYTES ? bytes[to - Long.BYTES] >> 7 : 0;
    if (to - from == 2 * Long.BYTES) {
      return Swar.word(bytes, from) == sign;
    }
    for (int at = from; at < to - Long.BYTES; at++) {
      if (bytes[at] != sign) {
        return false;
      }
    }
    return true;
  }

  /** Returns the unscaled value of a decimal that {@link #fitsLong}. */
  public static long unscaled(byte[] bytes, int from, int to) {
    return to - from > Long.BYTES
        ? Long.reverseBytes(Swar.word(bytes, to - Long.BYTES))
        : Digits.read(bytes, from, to);
  }
}
