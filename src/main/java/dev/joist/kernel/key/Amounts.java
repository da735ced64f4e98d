package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import java.util.Arrays;

/**
 * Reads amounts as statements write them: {@code $2,989.26}, {@code (49.00)}, {@code 49,00-}. It
 * takes no letters, since CR or DR may be a sign.
 */
public final class Amounts {
  public static final int NOT_AN_AMOUNT = -1;

  /** Exact sums and differences cost as many digits as lie between the highest and the lowest. */
  private static final int MAX_BYTES = 1_000;

  private static final int MAX_EXPONENT_DIGITS = 3;
  private static final int MINUS_SIGN = 0x2212;
  private static final int RIGHT_QUOTE = 0x2019;

  private Amounts() {}

  /**
   * Adds an amount as {@link BigDecimal} reads it, at its own scale.
   *
   * @return its currency sign, 0 if it has none, or {@link #NOT_AN_AMOUNT}, having added nothing
   */
  public static int addPlain(byte[] bytes, int from, int to, boolean decimalComma, Bytes out) {
    int mark = decimalComma ? ',' : '.';
    int start = from;
    while (start < to && !isDigit(bytes[start]) && bytes[start] != mark) {
      start++;
    }
    int end = to;
    while (end > start && !isDigit(bytes[end - 1]) && bytes[end - 1] != mark) {
      end--;
    }
    if (start == end || to - from > MAX_BYTES) {
      return NOT_AN_AMOUNT;
    }
    int size = out.size();
    int currency =
        start == from && end == to
            ? 0
            : addSign(
                new String(bytes, from, start - from, UTF_8),
                new String(bytes, end, to - end, UTF_8),
                out);
    if (currency == NOT_AN_AMOUNT || !addDigits(bytes, start, end, mark, out)) {
      out.truncate(size);
      return NOT_AN_AMOUNT;
    }
    return currency;
  }

  private static int addSign(String before, String after, Bytes out) {
    boolean bracketed = before.indexOf('(') >= 0 && after.indexOf(')') >= 0;
    int signs = bracketed ? -1 : 0;
    boolean negative = bracketed;
    int currency = 0;
    for (char sign : (before + after).toCharArray()) {
      if (sign == '-'
          || sign == MINUS_SIGN
          || sign == '+'
          || (bracketed && (sign == '(' || sign == ')'))) {
        signs++;
        negative |= sign != '+';
      } else if (currency == 0 && Character.getType(sign) == Character.CURRENCY_SYMBOL) {
        currency = sign;
      } else if (!Character.isSpaceChar(sign) && sign != '\t') {
        return NOT_AN_AMOUNT;
      }
    }
    if (negative) {
      out.add('-');
    }
    return signs > 1 ? NOT_AN_AMOUNT : currency;
  }

  private static boolean addDigits(byte[] bytes, int from, int to, int mark, Bytes out) {
    int at = addWholePart(bytes, from, to, mark, out);
    boolean any = at > from;
    if (at < to && bytes[at] == mark) {
      int end = skipDigits(bytes, at + 1, to);
      out.add('.');
      out.add(bytes, at + 1, end);
      any |= end > at + 1;
      at = end;
    }
    if (at + 1 < to && (bytes[at] | ' ') == 'e') {
      int first = bytes[at + 1] == '-' || bytes[at + 1] == '+' ? at + 2 : at + 1;
      out.add(bytes, at, to);
      return any
          && first < to
          && to - first <= MAX_EXPONENT_DIGITS
          && skipDigits(bytes, first, to) == to;
    }
    return any && at == to;
  }

  /** Groups have three digits or, as in India, two before a last three. So 1,5 is no amount. */
  private static int addWholePart(byte[] bytes, int from, int to, int mark, Bytes out) {
    int first = skipDigits(bytes, from, to);
    out.add(bytes, from, first);
    int gap =
        first == from || first - from > 3 || bytes[from] == '0'
            ? 0
            : separatorLength(bytes, first, to, mark);
    int at = first;
    int digits = 3;
    int usual = 0;
    while (gap > 0
        && at + gap < to
        && Arrays.equals(bytes, at, at + gap, bytes, first, first + gap)) {
      int end = skipDigits(bytes, at + gap, to);
      if (usual != 0 && digits != usual) {
        return first;
      }
      digits = end - at - gap;
      if (digits != 3 && (digits != 2 || usual == 3 || first - from > 2)) {
        return first;
      }
      usual = usual == 0 ? digits : usual;
      out.add(bytes, at + gap, end);
      at = end;
    }
    return digits == 3 ? at : first;
  }

  private static int separatorLength(byte[] bytes, int at, int to, int mark) {
    if (at == to || bytes[at] >= 0) {
      return at < to && bytes[at] != mark && ",.' ".indexOf(bytes[at]) >= 0 ? 1 : 0;
    }
    char separator = new String(bytes, at, Math.min(3, to - at), UTF_8).charAt(0);
    return separator == RIGHT_QUOTE || Character.isSpaceChar(separator)
        ? (separator < 0x800 ? 2 : 3)
        : 0;
  }

  private static int skipDigits(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  private static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }
}
