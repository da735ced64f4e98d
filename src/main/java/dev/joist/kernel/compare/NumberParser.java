package dev.joist.kernel.compare;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.key.Amounts;
import dev.joist.kernel.key.Numbers;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.value.Digits;
import java.math.BigDecimal;

/**
 * Reads exact decimals. Each method adds a {@link SortValue}, or returns false and adds nothing.
 */
final class NumberParser {
  /**
   * Limits digits and exponents, because exact subtraction costs time for every digit from the
   * highest to the lowest.
   */
  private static final int MAX_DIGITS = 1_000;

  private NumberParser() {}

  static boolean parse(byte[] bytes, int from, int to, boolean decimalComma, Bytes out) {
    boolean negative = bytes[from] == '-';
    int first = negative ? from + 1 : from;
    int at = first;
    long whole = 0;
    for (; at < to && isDigit(bytes[at]) && whole < SortValue.MAX_WHOLE / 10; at++) {
      whole = 10 * whole + (bytes[at] - '0');
    }
    long fraction = 0;
    if (at > first && at < to && bytes[at] == (decimalComma ? ',' : '.')) {
      int end = fractionEnd(bytes, at + 1, to);
      fraction = fraction(bytes, at + 1, end);
      at = end;
    }
    if (at < to || at == first) {
      return parseUnusual(bytes, from, to, decimalComma, out);
    }
    boolean borrows = negative && fraction > 0;
    SortValue.write(
        ValueKind.NUMBER,
        negative ? -whole - (borrows ? 1 : 0) : whole,
        borrows ? SortValue.ONE - fraction : fraction,
        out);
    return true;
  }

  static boolean parseAmount(byte[] bytes, int from, int to, boolean decimalComma, Bytes out) {
    Bytes plain = new Bytes();
    return Amounts.addPlain(bytes, from, to, decimalComma, plain) != Amounts.NOT_AN_AMOUNT
        && parse(plain.array(), 0, plain.size(), false, out);
  }

  /** Reads an infinity, as databases spell it for dates, times and floats. */
  static boolean parseInfinity(byte[] bytes, int from, int to, Bytes out) {
    int first = bytes[from] == '-' || bytes[from] == '+' ? from + 1 : from;
    if (first == to || (bytes[first] | ' ') != 'i') {
      return false;
    }
    String word = new String(bytes, first, to - first, US_ASCII);
    if (!word.equalsIgnoreCase("infinity") && !word.equalsIgnoreCase("inf")) {
      return false;
    }
    SortValue.writeInfinity(bytes[from] != '-', out);
    return true;
  }

  static boolean isDigit(int value) {
    return value >= '0' && value <= '9';
  }

  /** Returns the end of as many digits as a fraction holds. */
  static int fractionEnd(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && at - from < SortValue.FRACTION_DIGITS && isDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  static long fraction(byte[] bytes, int from, int to) {
    return from == to
        ? 0
        : Digits.parse(bytes, from, to)
            * Digits.powerOfTen(SortValue.FRACTION_DIGITS - (to - from));
  }

  private static boolean parseUnusual(
      byte[] bytes, int from, int to, boolean decimalComma, Bytes out) {
    Bytes spelled = new Bytes();
    spelled.add(bytes, from, to);
    if (to - from > MAX_DIGITS || !new Numbers(decimalComma).respell(spelled, 0)) {
      return false;
    }
    String text = new String(spelled.toArray(), US_ASCII);
    int exponent = text.indexOf('e');
    if (exponent >= 0 && Math.abs(Long.parseLong(text.substring(exponent + 1))) > MAX_DIGITS) {
      return false;
    }
    SortValue.writeNumber(new BigDecimal(text), out);
    return true;
  }
}
