package dev.joist.kernel.key;

import dev.joist.kernel.row.Bytes;

/**
 * Gives every exact decimal one spelling. A whole number of up to 20 digits is spelled as those
 * digits, and any other number as its significant digits and an exponent.
 *
 * <p>Larger exponents are never expanded, so the cost is linear in the text. Both forms are numbers
 * under either decimal mark, so neither can equal a key that stayed text.
 */
public final class Numbers {
  private static final int PLAIN_DIGITS = 20;
  private static final long MAX_EXPONENT = 1_000_000_000_000_000_000L;
  private static final long NOT_AN_EXPONENT = Long.MIN_VALUE;

  private final Bytes digits = new Bytes();
  private final boolean decimalComma;

  public Numbers(boolean decimalComma) {
    this.decimalComma = decimalComma;
  }

  /** Respells the end of a buffer if it is a number, and otherwise leaves it and returns false. */
  public boolean respell(Bytes key, int from) {
    byte[] bytes = key.array();
    int to = key.size();
    if (bytes[from] != '0' && to - from <= PLAIN_DIGITS && skipDigits(bytes, from, to) == to) {
      return true;
    }
    boolean negative = bytes[from] == '-';
    digits.clear();
    int at = wholePart(bytes, negative || bytes[from] == '+' ? from + 1 : from, to);
    int wholeDigits = digits.size();
    if (at < to && bytes[at] == (decimalComma ? ',' : '.')) {
      at = takeDigits(bytes, at + 1, to);
    }
    long exponent = at == to ? 0 : exponent(bytes, at, to);
    if (digits.size() == 0 || exponent == NOT_AN_EXPONENT) {
      return false;
    }
    key.truncate(from);
    write(negative, exponent - (digits.size() - wholeDigits), key);
    return true;
  }

  private int wholePart(byte[] bytes, int from, int to) {
    int at = takeDigits(bytes, from, to);
    if (decimalComma && at > from && at - from <= 3 && bytes[from] != '0') {
      while (at < to && bytes[at] == '.' && skipDigits(bytes, at + 1, to) == at + 4) {
        at = takeDigits(bytes, at + 1, to);
      }
    }
    return at;
  }

  private int takeDigits(byte[] bytes, int from, int to) {
    int end = skipDigits(bytes, from, to);
    digits.add(bytes, from, end);
    return end;
  }

  private static int skipDigits(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }

  private static long exponent(byte[] bytes, int from, int to) {
    if ((bytes[from] != 'e' && bytes[from] != 'E') || from + 1 == to) {
      return NOT_AN_EXPONENT;
    }
    boolean negative = bytes[from + 1] == '-';
    int first = negative || bytes[from + 1] == '+' ? from + 2 : from + 1;
    if (first == to || skipDigits(bytes, first, to) != to) {
      return NOT_AN_EXPONENT;
    }
    long value = 0;
    for (int at = first; at < to; at++) {
      if (value >= MAX_EXPONENT / 10) {
        return NOT_AN_EXPONENT;
      }
      value = value * 10 + (bytes[at] - '0');
    }
    return negative ? -value : value;
  }

  private void write(boolean negative, long scale, Bytes out) {
    byte[] all = digits.array();
    int first = 0;
    int end = digits.size();
    while (first < end && all[first] == '0') {
      first++;
    }
    if (first == end) {
      out.add('0');
      return;
    }
    while (all[end - 1] == '0') {
      end--;
    }
    long exponent = scale + (digits.size() - end);
    if (negative) {
      out.add('-');
    }
    out.add(all, first, end);
    if (exponent >= 0 && exponent + (end - first) <= PLAIN_DIGITS) {
      for (int i = 0; i < exponent; i++) {
        out.add('0');
      }
    } else {
      out.add('e');
      if (exponent < 0) {
        out.add('-');
      }
      writeDigits(Math.abs(exponent), out);
    }
  }

  private static void writeDigits(long value, Bytes out) {
    if (value >= 10) {
      writeDigits(value / 10, out);
    }
    out.add('0' + (int) (value % 10));
  }
}
