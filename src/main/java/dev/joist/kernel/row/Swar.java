package dev.joist.kernel.row;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Works on eight bytes at a time. Arrays must have {@link #SLACK_BYTES} readable bytes past the
 * data.
 */
public final class Swar {
  public static final int SLACK_BYTES = Long.BYTES;
  public static final long HIGH_BITS = 0x8080808080808080L;
  public static final long LOW_BITS = ~HIGH_BITS;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Swar() {}

  /** The eight bytes at an index, the first of them lowest. */
  public static long word(byte[] bytes, int at) {
    return (long) WORD.get(bytes, at);
  }

  public static void setWord(byte[] bytes, int at, long word) {
    WORD.set(bytes, at, word);
  }

  public static int getInt(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  public static void setInt(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  /** A word that holds this byte eight times. */
  public static long repeat(int value) {
    return (value & 0xFFL) * 0x0101010101010101L;
  }

  /** The high bit of each byte that is equal in both words. */
  public static long equalBytes(long word, long pattern) {
    long difference = word ^ pattern;
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
  }

  /** A mask of a word's first bytes, from none to all eight. */
  public static long firstBytes(int count) {
    // In two halves, since a shift by 64 would do nothing.
    return ~(-1L << (count * 4) << (count * 4));
  }

  /** Returns the first index of a byte, or else the end. */
  public static int indexOf(byte[] bytes, int from, int to, int wanted) {
    for (int at = from; at < to; at += Long.BYTES) {
      long found = equalBytes(word(bytes, at), repeat(wanted));
      if (found != 0) {
        return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
      }
    }
    return to;
  }

  /** The same on every machine, since all workers must agree on partitions and slots. */
  public static long hash(byte[] bytes, int from, int to) {
    long hash = 0x2545F4914F6CDD1DL + (to - from);
    int at = from;
    for (; to - at > Long.BYTES; at += Long.BYTES) {
      hash += mix(hash ^ word(bytes, at));
    }
    return mix(hash + mix(hash ^ (word(bytes, at) & firstBytes(to - at))));
  }

  public static long mix(long value) {
    long golden = 0x9E3779B97F4A7C15L;
    return Math.multiplyHigh(value, golden) ^ (value * golden);
  }

  /** Maps 32 bits of a hash evenly onto {@code [0, size)}, without a division. */
  public static int spread(int hashBits, int size) {
    return (int) ((Integer.toUnsignedLong(hashBits) * size) >>> 32);
  }

  /** Returns whether two {@link Span}s hold the same bytes. */
  static boolean equal(byte[] a, long aSpan, byte[] b, long bSpan) {
    return Span.length(aSpan) == Span.length(bSpan)
        && equal(a, Span.start(aSpan), b, Span.start(bSpan), Span.length(aSpan));
  }

  public static boolean equal(byte[] a, int aFrom, byte[] b, int bFrom, int length) {
    int done = 0;
    for (; length - done > Long.BYTES; done += Long.BYTES) {
      if (word(a, aFrom + done) != word(b, bFrom + done)) {
        return false;
      }
    }
    return ((word(a, aFrom + done) ^ word(b, bFrom + done)) & firstBytes(length - done)) == 0;
  }
}
