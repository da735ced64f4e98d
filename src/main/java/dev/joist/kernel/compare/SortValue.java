package dev.joist.kernel.compare;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.value.Digits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over encoded values that can be sorted and compared. A value is its kind and two longs,
 * which settle nearly every comparison. If the longs cannot hold the value exactly, a tail follows
 * that does.
 *
 * <p>The longs of a number, or of a time's seconds, are its floor and its fraction in units of
 * 10^-18, and its tail is its text. Any other tail compares by its bytes.
 */
public final class SortValue {
  static final int FRACTION_DIGITS = 18;
  static final long ONE = 1_000_000_000_000_000_000L;

  /** Nanoseconds since 1970 stay below this, and the difference of two such numbers fits a long. */
  static final long MAX_WHOLE = 4 * ONE;

  private static final int HEAD_BYTES = 1 + 2 * Long.BYTES;
  private static final ValueKind[] KINDS = ValueKind.values();

  private byte[] bytes = new byte[0];
  private int start;
  private int end;
  private long high;
  private long low;

  public static void write(ValueKind kind, long high, long low, Bytes out) {
    out.add(kind.ordinal());
    out.addLong(high);
    out.addLong(low);
  }

  public static void writeNumber(BigDecimal number, Bytes out) {
    boolean exact = false;
    if (number.abs().compareTo(BigDecimal.valueOf(MAX_WHOLE)) >= 0) {
      write(ValueKind.NUMBER, number.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE, 0, out);
    } else {
      BigDecimal whole = number.setScale(0, RoundingMode.FLOOR);
      BigDecimal fraction = number.subtract(whole).movePointRight(FRACTION_DIGITS);
      write(ValueKind.NUMBER, whole.longValue(), fraction.longValue(), out);
      exact = fraction.compareTo(BigDecimal.valueOf(fraction.longValue())) == 0;
    }
    if (!exact) {
      out.add(number.toString().getBytes(US_ASCII));
    }
  }

  /** Adds a number of at most 18 places. */
  public static void writeNumber(long unscaled, int scale, Bytes out) {
    long unit = Digits.powerOfTen(scale);
    if (unscaled <= -MAX_WHOLE || unscaled >= MAX_WHOLE) {
      writeNumber(BigDecimal.valueOf(unscaled, scale).stripTrailingZeros(), out);
    } else {
      write(
          ValueKind.NUMBER,
          Math.floorDiv(unscaled, unit),
          Math.floorMod(unscaled, unit) * (ONE / unit),
          out);
    }
  }

  public static void writeTime(ValueKind kind, long seconds, int nanos, Bytes out) {
    write(kind, seconds, nanos * (ONE / 1_000_000_000), out);
  }

  /** Adds a text, which sorts by its bytes. */
  public static void writeText(byte[] bytes, int from, int to, Bytes out) {
    write(
        ValueKind.TEXT,
        prefix(bytes, from, to),
        prefix(bytes, Math.min(from + Long.BYTES, to), to),
        out);
    out.add(bytes, from, to);
  }

  private static long prefix(byte[] bytes, int from, int to) {
    return Long.reverseBytes(
            Swar.word(bytes, from) & Swar.firstBytes(Math.min(Long.BYTES, to - from)))
        ^ Long.MIN_VALUE;
  }

  /** Adds a value that is below, or above, every other. */
  static void writeOpenEnd(boolean above, Bytes out) {
    long extreme = above ? Long.MAX_VALUE : Long.MIN_VALUE;
    write(ValueKind.ANY, extreme, extreme, out);
    if (above) {
      out.add(0);
    }
  }

  /**
   * Appends an infinity, which sorts beyond everything but an open end. It has a tail so that
   * {@link #compareDistances} does not subtract its longs.
   */
  public static void writeInfinity(boolean positive, Bytes out) {
    long extreme = positive ? Long.MAX_VALUE : Long.MIN_VALUE;
    write(ValueKind.ANY, extreme, positive ? extreme - 1 : extreme + 1, out);
    out.add(0);
  }

  /** Returns a number, or a number of seconds, as a distance. */
  public static SortValue of(BigDecimal number) {
    Bytes encoded = new Bytes();
    writeNumber(number, encoded);
    return new SortValue().read(encoded.array(), Span.of(0, encoded.size()));
  }

  /** Returns the first long of the value in a {@link Span}. A lower one means a lower value. */
  public static long high(byte[] bytes, long span) {
    return Swar.word(bytes, Span.start(span) + 1);
  }

  /** Moves to the value in a {@link Span}. */
  public SortValue read(byte[] array, long span) {
    // Skip a needless store: writing a reference dirties the garbage collector's card table, which
    // threads contend for.
    if (bytes != array) {
      bytes = array;
    }
    start = Span.start(span);
    end = Span.end(span);
    high = high(array, span);
    low = Swar.word(array, start + 1 + Long.BYTES);
    return this;
  }

  public ValueKind kind() {
    return kind(bytes, start);
  }

  public static ValueKind kind(byte[] bytes, int at) {
    return KINDS[bytes[at]];
  }

  public long high() {
    return high;
  }

  /** Returns the second long. Where the first ones are equal, a lower one means a lower value. */
  public long low() {
    return low;
  }

  /** Returns a cursor that stays on this value, in bytes of its own. */
  public SortValue copy() {
    return new SortValue().read(Arrays.copyOfRange(bytes, start, end), Span.of(0, end - start));
  }

  private boolean hasTail() {
    return end - start > HEAD_BYTES;
  }

  public int compare(SortValue other) {
    if (high != other.high || low != other.low) {
      return high != other.high ? Long.compare(high, other.high) : Long.compare(low, other.low);
    }
    return hasTail() && other.hasTail() && kind() == ValueKind.NUMBER
        ? number().compareTo(other.number())
        : Arrays.compareUnsigned(
            bytes, start + HEAD_BYTES, end, other.bytes, other.start + HEAD_BYTES, other.end);
  }

  /** Returns a finite number, or a time's seconds since 1970 or since midnight. */
  public BigDecimal number() {
    return hasTail()
        ? new BigDecimal(new String(bytes, start + HEAD_BYTES, end - start - HEAD_BYTES, US_ASCII))
        : BigDecimal.valueOf(low, FRACTION_DIGITS).add(BigDecimal.valueOf(high));
  }

  /** Returns whether two numbers or times are at most a distance apart. */
  public boolean isWithin(SortValue distance, SortValue other) {
    if (hasTail() || other.hasTail() || distance.hasTail()) {
      BigDecimal apart = distance(this, other);
      return apart != null && apart.abs().compareTo(distance.number()) <= 0;
    }
    boolean rises = high < other.high || (high == other.high && low <= other.low);
    long fraction = rises ? other.low - low : low - other.low;
    long whole = (rises ? other.high - high : high - other.high) + (fraction >> 63);
    return whole < distance.high
        || (whole == distance.high && fraction + (fraction >> 63 & ONE) <= distance.low);
  }

  /** Compares how far two numbers or times are apart with how far two others are. */
  public static int compareGaps(SortValue one, SortValue other, SortValue third, SortValue fourth) {
    boolean rises = one.compare(other) <= 0;
    boolean alsoRises = third.compare(fourth) <= 0;
    return compareDistances(
        rises ? one : other,
        rises ? other : one,
        alsoRises ? third : fourth,
        alsoRises ? fourth : third);
  }

  /** Compares the distance from one number or time up to another with that of a second pair. */
  static int compareDistances(
      SortValue from, SortValue to, SortValue otherFrom, SortValue otherTo) {
    if (from.hasTail() || to.hasTail() || otherFrom.hasTail() || otherTo.hasTail()) {
      return Comparator.nullsLast(BigDecimal::compareTo)
          .compare(distance(from, to), distance(otherFrom, otherTo));
    }
    long fraction = to.low - from.low;
    long otherFraction = otherTo.low - otherFrom.low;
    int wholes =
        Long.compare(
            to.high - from.high + (fraction >> 63),
            otherTo.high - otherFrom.high + (otherFraction >> 63));
    return wholes != 0
        ? wholes
        : Long.compare(
            fraction + (fraction >> 63 & ONE), otherFraction + (otherFraction >> 63 & ONE));
  }

  /** Returns null for an infinite distance. An infinity is no distance from itself. */
  private static @Nullable BigDecimal distance(SortValue from, SortValue to) {
    if (from.kind() == ValueKind.ANY || to.kind() == ValueKind.ANY) {
      return from.compare(to) == 0 ? BigDecimal.ZERO : null;
    }
    return to.number().subtract(from.number());
  }
}
