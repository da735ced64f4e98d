package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognizes keys that may not mean what they say: ids that a spreadsheet has rounded, as it does
 * 123456789012 to 1.23457E+11, and a database's mark for null.
 */
public final class SuspectKeys {
  private static final Pattern SCIENTIFIC =
      Pattern.compile("-?[1-9](?:[.,](\\d{1,14}))?[eE]\\+(\\d{2,3})");

  /** A spreadsheet switches to scientific notation by itself at twelve digits. */
  private static final int UNASKED_EXPONENT = 11;

  /**
   * The explicit scientific format, which has two decimals, is also used for shorter numbers. Below
   * this exponent they are more likely amounts than identifiers.
   */
  private static final int FORMATTED_EXPONENT = 6;

  private static final int SHORTEST_ROUNDED = "1E+11".length();

  private SuspectKeys() {}

  /** Returns false, after a look at three bytes, for nearly every value that is not rounded. */
  static boolean mayBeRounded(byte[] bytes, int from, int to) {
    return to - from >= SHORTEST_ROUNDED
        && (bytes[to - 3] == '+' || bytes[to - 4] == '+' || bytes[to - 1] <= ' ');
  }

  /** Returns whether a value, less any spaces around it, is a number that has lost digits. */
  static boolean isRounded(byte[] bytes, int start, int end) {
    if (!mayBeRounded(bytes, start, end)) {
      return false;
    }
    int from = Spaces.skip(bytes, start, end);
    int to = Spaces.skipBack(bytes, from, end);
    return mayBeRounded(bytes, from, to)
        && ((bytes[to - 4] | ' ') == 'e' || (bytes[to - 5] | ' ') == 'e')
        && looksRounded(new String(bytes, from, to - from, UTF_8));
  }

  static boolean isNullMark(byte[] bytes, int from, int to) {
    return to - from == 2 && bytes[from] == '\\' && bytes[from + 1] == 'N';
  }

  /** Returns whether a missing key of a batch has a database's mark for null. */
  public static boolean hasNullMark(RowBatch batch) {
    for (long rest = batch.missing(); rest != 0; rest &= rest - 1) {
      if (hasNullMark(batch.keyBytes(), batch.labelSpan(Long.numberOfTrailingZeros(rest)))) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a part of the label in a {@link Span} is a database's mark for null. */
  public static boolean hasNullMark(byte[] bytes, long label) {
    int from = Span.start(label);
    for (int at = from; at <= Span.end(label); at++) {
      if (at == Span.end(label) || bytes[at] == KeyEncoder.BETWEEN_PARTS) {
        if (isNullMark(bytes, from, at)) {
          return true;
        }
        from = at + 1;
      }
    }
    return false;
  }

  private static boolean looksRounded(String part) {
    Matcher number = SCIENTIFIC.matcher(part);
    if (!number.matches()) {
      return false;
    }
    int decimals = number.group(1) == null ? 0 : number.group(1).length();
    int exponent = Integer.parseInt(number.group(2));
    return decimals < exponent
        && exponent >= (decimals < 2 ? UNASKED_EXPONENT : FORMATTED_EXPONENT);
  }
}
