package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Floating;
import dev.joist.kernel.type.Widening;
import java.math.BigDecimal;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Spells the keys of two typed sides so that equal values have equal text. */
final class KeyTexts {
  /**
   * From this magnitude on, a double's shortest decimal may differ from its exact integer value.
   */
  private static final double EXACT_INTEGERS = 0x1p53;

  private KeyTexts() {}

  static Conversion of(ColumnType own, ColumnType other, @Nullable String zone) {
    if (own.isNumber() && other.isNumber()) {
      return ofNumber(own, other);
    }
    if (own.isZoneless() && other.isInstant()) {
      return Times.instantText(own, ZoneId.of(requireNonNull(zone)));
    }
    return own.isZoneless() && other.isZoneless() && !own.equals(other)
        ? Times.timestampText(own)
        : Texts.of(own);
  }

  private static Conversion ofNumber(ColumnType own, ColumnType other) {
    if (own instanceof ColumnType.Int) {
      return Texts.of(own);
    }
    Conversion text = Texts.of(own);
    if (own instanceof Floating && other instanceof Floating) {
      ColumnType wide = Widening.common(own, other).orElseThrow();
      text = Casts.of(own, wide).andThen(Texts.of(wide));
    } else if (own instanceof Floating floating
        && !(other instanceof ColumnType.NumberText number && !number.fitsLong())) {
      double exactFrom =
          floating.bits() == Double.SIZE
              ? EXACT_INTEGERS
              : floating.bits() == Float.SIZE ? 0x1p24 : 0x1p11;
      text =
          (bytes, from, to, out) -> {
            double value = Floats.read(bytes, from, to);
            if (Double.isFinite(value) && Math.abs(value) >= exactFrom) {
              Decimals.addShortest(new BigDecimal(value), out);
            } else {
              Floats.addText(bytes, from, to, out);
            }
          };
    }
    return text.andThen(KeyTexts::addCanonical);
  }

  private static void addCanonical(byte[] bytes, int from, int to, Bytes out) {
    int first = bytes[from] == '-' ? from + 1 : from;
    boolean plain = bytes[first] > '0' && to - first <= Digits.MAX_LONG_DIGITS;
    boolean hasPoint = false;
    for (int at = first; at < to; at++) {
      plain &= bytes[at] <= '9';
      hasPoint |= bytes[at] == '.';
    }
    if (plain) {
      out.add(bytes, from, to);
      if (hasPoint) {
        Decimals.dropTrailingZeros(out);
      }
      return;
    }
    // BigDecimal parses in quadratic time, and no real key has this many digits.
    if (to - from > 1_000 || bytes[first] > '9') {
      out.add(bytes, from, to);
      return;
    }
    try {
      Decimals.addShortest(new BigDecimal(new String(bytes, from, to - from, US_ASCII)), out);
    } catch (NumberFormatException | ArithmeticException hugeExponent) {
      out.add(bytes, from, to);
    }
  }
}
