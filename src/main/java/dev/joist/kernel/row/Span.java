package dev.joist.kernel.row;

import java.util.Arrays;

/**
 * A stretch of an array, packed into one long so that loops over rows load and store it at once.
 */
public final class Span {
  private Span() {}

  public static long of(int from, int to) {
    return (long) (to - from) << Integer.SIZE | from;
  }

  /** Returns the span of the content of the value whose length prefix is at {@code at}. */
  public static long content(byte[] bytes, int at) {
    return of(Bytes.contentStart(bytes, at), Bytes.contentEnd(bytes, at));
  }

  public static int start(long span) {
    return (int) span;
  }

  public static int length(long span) {
    return (int) (span >>> Integer.SIZE);
  }

  public static int end(long span) {
    return start(span) + length(span);
  }

  public static boolean haveSameBytes(byte[] bytes, long span, byte[] others, long other) {
    return Arrays.equals(bytes, start(span), end(span), others, start(other), end(other));
  }
}
