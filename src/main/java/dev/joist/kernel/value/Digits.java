package dev.joist.kernel.value;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import java.util.stream.LongStream;

/** Writes and reads integers as ASCII digits, without allocating. */
public final class Digits {
  /** A long holds every number of this many digits. */
  public static final int MAX_LONG_DIGITS = 18;

  private static final long[] POWERS =
      LongStream.iterate(1, power -> 10 * power).limit(MAX_LONG_DIGITS + 1).toArray();
  private static final int GROUP_DIGITS = 8;
  private static final int GROUP = 100_000_000;
  private static final long ZEROS = Swar.repeat('0');

  private Digits() {}

  public static long powerOfTen(int exponent) {
    return POWERS[exponent];
  }

  /** Returns the signed number that four or eight bytes hold. */
  public static long read(byte[] bytes, int from, int to) {
    return to - from == Integer.BYTES ? Swar.getInt(bytes, from) : Swar.word(bytes, from);
  }

  /** Reads the digits of a number that a long holds. */
  public static long parse(byte[] bytes, int from, int to) {
    boolean negative = bytes[from] == '-';
    long value = 0;
    for (int at = negative ? from + 1 : from; at < to; at++) {
      value = 10 * value + (bytes[at] - '0');
    }
    return negative ? -value : value;
  }

  static void add(long value, Bytes out) {
    if (value < 0) {
      out.add('-');
    }
    addUnsigned(Math.abs(value), out);
  }

  static void addUnsigned(long value, Bytes out) {
    if (value >= 0 && value < GROUP) {
      addWord((int) value, 0, out);
    } else {
      // This is an unsigned division by GROUP. Both operands are halved first, since only signed
      // division is fast in Java.
      long high = (value >>> 1) / (GROUP / 2);
      addUnsigned(high, out);
      addPadded(value - high * GROUP, GROUP_DIGITS, out);
    }
  }

  /**
   * Returns the least magnitude whose text, with so many places, is too long for a {@link #word}.
   */
  static long wordLimit(int places) {
    return places == 0 ? GROUP : places <= GROUP_DIGITS - 2 ? GROUP / 10 : 0;
  }

  /**
   * Returns a number's text, with a point before any places, and zeros before it to fill a word.
   */
  static long word(int unscaled, int places) {
    long digits = spread(unscaled);
    if (places == 0) {
      return digits | ZEROS;
    }
    int point = Byte.SIZE * (GROUP_DIGITS - 1 - places);
    long fraction = -1L << point << Byte.SIZE;
    // The first digit is 0, so the whole part can move into its place to make room for the point.
    long whole = (digits & ~fraction) >>> Byte.SIZE;
    return (whole | (digits & fraction) | ZEROS) ^ ((long) ('0' ^ '.') << point);
  }

  /** Returns how many of the zeros that begin such a word are not needed. */
  static int padding(long word, int places) {
    int units = places == 0 ? GROUP_DIGITS - 1 : GROUP_DIGITS - 2 - places;
    return Long.numberOfTrailingZeros((word ^ ZEROS) | 1L << (Byte.SIZE * units)) >>> 3;
  }

  /** Adds the text of a number below its {@link #wordLimit}. */
  static void addWord(int unscaled, int places, Bytes out) {
    long text = word(unscaled, places);
    int zeros = padding(text, places);
    out.addFirstBytes(text >>> (Byte.SIZE * zeros), GROUP_DIGITS - zeros);
  }

  /**
   * Returns the number that up to eight digits spell, or -1 if a byte is no digit. The first is in
   * the word's lowest byte.
   */
  public static long parse(long word, int count) {
    long digits = (word ^ ZEROS) << (Byte.SIZE * (GROUP_DIGITS - count));
    if (((digits | (digits + Swar.repeat(0x76))) & Swar.HIGH_BITS) != 0) {
      return -1;
    }
    return ofValues(digits);
  }

  /** Returns the number whose eight digits are the bytes of a word, the first of them lowest. */
  public static long ofValues(long digits) {
    // Each product adds every lane, times its weight, to the lane above.
    long twos = ((digits * (10 << 8 | 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((twos * (100 << 16 | 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (10_000L << 32 | 1)) >>> 32;
  }

  /** Adds a number that has at most so many digits, with zeros before it. */
  static void addPadded(long value, int digits, Bytes out) {
    if (digits > GROUP_DIGITS) {
      addPadded(value / GROUP, digits - GROUP_DIGITS, out);
      addPadded(value % GROUP, GROUP_DIGITS, out);
    } else {
      out.addFirstBytes(
          (spread((int) value) | ZEROS) >>> (Byte.SIZE * (GROUP_DIGITS - digits)), digits);
    }
  }

  /**
   * Returns a number's eight decimal digits, one in each byte, with the first digit in the lowest
   * byte. It splits all lanes of a long at once: into groups of four digits, then two, then one.
   */
  private static long spread(int value) {
    long fours = value / 10_000 | (long) (value % 10_000) << 32;
    long hundreds = (fours * 10_486) >>> 20 & 0x0000007F0000007FL;
    long twos = hundreds | (fours - 100 * hundreds) << 16;
    long tens = (twos * 103) >>> 10 & 0x000F000F000F000FL;
    return tens | (twos - 10 * tens) << 8;
  }
}
