package dev.joist.source.database.spool;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Decimals;
import dev.joist.kernel.value.Digits;
import dev.joist.kernel.value.Floats;
import dev.joist.kernel.value.NumberSurvey;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parsers of numbers. */
final class NumberParsers {
  private static final Pattern PLAIN = Pattern.compile("-?\\d+(\\.\\d+)?");

  /** No number that {@link #unscaled} takes has this value. */
  private static final long NOT_SHORT = Long.MIN_VALUE;

  private NumberParsers() {}

  static ValueParser of(ColumnType.Int type) {
    int width = type.bits() == Long.SIZE ? Long.BYTES : Integer.BYTES;
    int magnitudeBits = type.signed() ? type.bits() - 1 : type.bits();
    long most = magnitudeBits >= Long.SIZE - 1 ? Long.MAX_VALUE : (1L << magnitudeBits) - 1;
    long least = type.signed() ? -most - 1 : 0;
    return (bytes, from, to, out) -> {
      long value = unscaled(bytes, from, to, 0);
      if (value != NOT_SHORT) {
        out.addFirstBytes(value, width);
        return value >= least && value <= most;
      }
      BigInteger large = unscaledOfAnySize(bytes, from, to, 0);
      if (large == null
          || large.bitLength() > magnitudeBits
          || (large.signum() < 0 && !type.signed())) {
        return false;
      }
      out.addFirstBytes(large.longValue(), width);
      return true;
    };
  }

  static ValueParser of(ColumnType.Decimal type) {
    int width = type.bytes();
    long limit = Digits.powerOfTen(Math.min(type.precision(), Digits.MAX_LONG_DIGITS));
    BigInteger largeLimit = BigInteger.TEN.pow(type.precision());
    return (bytes, from, to, out) -> {
      long value = unscaled(bytes, from, to, type.scale());
      if (value != NOT_SHORT && Math.abs(value) < limit) {
        Decimals.add(value, width, out);
        return true;
      }
      BigInteger large = unscaledOfAnySize(bytes, from, to, type.scale());
      if (large == null || large.abs().compareTo(largeLimit) >= 0) {
        return false;
      }
      Decimals.add(large, width, out);
      return true;
    };
  }

  static ValueParser of(ColumnType.Floating type) {
    char[] text = new char[64];
    return (bytes, from, to, out) -> {
      int length = to - from;
      if (length > text.length) {
        return false;
      }
      for (int i = 0; i < length; i++) {
        text[i] = (char) bytes[from + i];
      }
      try {
        Floats.add(
            type.bits() == Float.SIZE
                ? NumberInput.parseFloat(text, 0, length, true)
                : NumberInput.parseDouble(text, 0, length, true),
            type.bits(),
            out);
        return true;
      } catch (NumberFormatException noNumber) {
        return false;
      }
    };
  }

  /** Keeps numbers as text, and finds how many digits they need. */
  static final class Unbounded implements ValueParser {
    private final NumberSurvey survey = new NumberSurvey();

    @Override
    public boolean parse(byte[] bytes, int from, int to, Bytes out) {
      // Of what a database gives for an exact number, only NaN and the infinities end in a letter.
      if (to == from || bytes[to - 1] < '0' || bytes[to - 1] > '9') {
        return false;
      }
      survey.add(bytes, from, to);
      out.add(bytes, from, to);
      return true;
    }

    @Override
    public ColumnType found(ColumnType declared) {
      return survey.type();
    }
  }

  /**
   * Reads a number that has just this scale and at most 18 digits. Any other is {@link #NOT_SHORT}.
   */
  private static long unscaled(byte[] bytes, int from, int to, int scale) {
    int first = bytes[from] == '-' ? from + 1 : from;
    int point = scale == 0 ? to : to - scale - 1;
    if (point <= first
        || point - first + scale > Digits.MAX_LONG_DIGITS
        || (scale > 0 && bytes[point] != '.')) {
      return NOT_SHORT;
    }
    long value = 0;
    for (int at = first; at < to; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = 10 * value + digit;
      } else if (at != point) {
        return NOT_SHORT;
      }
    }
    return first > from ? -value : value;
  }

  /**
   * Returns null for a text that is no number, or has more digits after its point than the scale.
   */
  private static @Nullable BigInteger unscaledOfAnySize(byte[] bytes, int from, int to, int scale) {
    String text = new String(bytes, from, to - from, US_ASCII);
    if (!PLAIN.matcher(text).matches()) {
      return null;
    }
    BigDecimal number = new BigDecimal(text).stripTrailingZeros();
    return number.scale() > scale ? null : number.setScale(scale).unscaledValue();
  }
}
