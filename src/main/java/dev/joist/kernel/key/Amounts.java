package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads amounts as statements write them: {@code $2,989.26}, {@code (49.00)}, {@code 49,00- PLN}.
 * The only letters that it takes are those of {@link Currencies}.
 */
public final class Amounts {
  public static final int NOT_AN_AMOUNT = Currencies.UNKNOWN;

  /** What to tell the user of a value that {@link #hasDebitMark}. */
  public static final String DEBIT_MARK_ADVICE =
      "DR and CR give its sign, but banks and ledgers use them in opposite ways. Export the"
          + " amounts with a minus sign instead.";

  /**
   * Limits an amount's length, because exact arithmetic costs time for every digit from the highest
   * to the lowest.
   */
  private static final int MAX_BYTES = 1_000;

  private static final int MAX_EXPONENT_DIGITS = 3;
  private static final int RIGHT_QUOTE = 0x2019;

  /** The hyphen, the minus sign and the en dash. */
  private static final String MINUSES = "-\u2212\u2013";

  /** Holds the patterns, so that they are compiled only when a value has letters. */
  private static final class Lettered {
    static final Pattern DEBIT_MARK =
        Pattern.compile("(?i)\\((DR|CR)\\)|(?<![a-z])(DR|CR)(?![a-z])\\.?");
    static final Pattern ONE_WORD = Pattern.compile("[A-Za-z0-9.,-]+");
    static final Pattern CENTS_OR_GROUP = Pattern.compile("[0-9][.,][0-9]{2}");
  }

  private Amounts() {}

  /**
   * Appends an amount as a decimal that {@link java.math.BigDecimal} can parse, keeping its scale.
   *
   * @return its mark among the {@link Currencies}, or {@link #NOT_AN_AMOUNT} if nothing was
   *     appended
   */
  public static int addPlain(byte[] bytes, int from, int to, boolean decimalComma, Bytes out) {
    if (to - from > MAX_BYTES) {
      return NOT_AN_AMOUNT;
    }
    int mark = decimalComma ? ',' : '.';
    int start = from;
    while (start < to && !isDigit(bytes[start])) {
      start++;
    }
    if (start == to) {
      return addZero(text(bytes, from, to), out);
    }
    if (start > from && bytes[start - 1] == mark && !endsInAbbreviation(bytes, from, start - 1)) {
      start--;
    }
    int end = to;
    while (!isDigit(bytes[end - 1])) {
      end--;
    }
    boolean endsInMark = end < to && bytes[end] == mark;
    end += endsInMark ? 1 : 0;
    int size = out.size();
    int currency = Currencies.NONE;
    if (start > from || end < to) {
      String after = text(bytes, end, to);
      currency = addSign(text(bytes, from, start), endsInMark ? withoutDashes(after) : after, out);
    }
    if (currency == NOT_AN_AMOUNT || !addDigits(bytes, start, end, mark, out)) {
      out.truncate(size);
      return NOT_AN_AMOUNT;
    }
    return currency;
  }

  /**
   * Like {@link #addPlain}, but stricter, for a key. Identifiers such as {@code ALL-5} or {@code
   * TOP10} begin with a currency code by accident, so a single word with letters counts as an
   * amount only if it has cents or digit groups.
   */
  public static int addPlainKey(byte[] bytes, int from, int to, boolean decimalComma, Bytes out) {
    int size = out.size();
    int currency = addPlain(bytes, from, to, decimalComma, out);
    if (currency > Currencies.NONE && looksLikeId(bytes, from, to)) {
      out.truncate(size);
      return NOT_AN_AMOUNT;
    }
    return currency;
  }

  /** Returns whether a value is one word of ASCII with neither cents nor groups of digits. */
  public static boolean looksLikeId(byte[] bytes, int from, int to) {
    if (bytes[from] == '$' || bytes[from] < 0 || bytes[to - 1] < 0) {
      return false;
    }
    String value = text(bytes, from, to);
    return Lettered.ONE_WORD.matcher(value).matches()
        && !Lettered.CENTS_OR_GROUP.matcher(value).find();
  }

  /** Returns whether a value would be an amount but for a {@code DR} or {@code CR}. */
  public static boolean hasDebitMark(byte[] bytes, int from, int to) {
    if (to - from > MAX_BYTES || !hasAsciiLetter(bytes, from, to)) {
      return false;
    }
    Matcher mark = Lettered.DEBIT_MARK.matcher(text(bytes, from, to));
    if (!mark.find()) {
      return false;
    }
    Bytes rest = new Bytes();
    rest.add(mark.replaceFirst("").getBytes(UTF_8));
    return addPlain(rest.array(), 0, rest.size(), false, new Bytes()) != NOT_AN_AMOUNT
        || addPlain(rest.array(), 0, rest.size(), true, new Bytes()) != NOT_AN_AMOUNT;
  }

  private static boolean hasAsciiLetter(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] >= 'A') {
        return true;
      }
    }
    return false;
  }

  /** The point of {@code Rs.500} is no decimal mark. */
  private static boolean endsInAbbreviation(byte[] bytes, int from, int to) {
    String before = text(bytes, from, to);
    return before.endsWith("/")
        || (!before.isEmpty() && Character.isLetter(before.charAt(before.length() - 1)));
  }

  /** In {@code kr 100,-} the dash stands for no cents, and is no minus. */
  private static String withoutDashes(String after) {
    int at = 0;
    while (at < after.length() && MINUSES.indexOf(after.charAt(at)) >= 0) {
      at++;
    }
    return after.substring(at);
  }

  /** A spreadsheet's accounting format shows zero as a currency and a dash. */
  private static int addZero(String value, Bytes out) {
    int currency = Currencies.parse(currencyMark(value));
    if (currency <= Currencies.NONE || count(value, MINUSES) != 1 || count(value, "+()") != 0) {
      return NOT_AN_AMOUNT;
    }
    out.add('0');
    return currency;
  }

  private static int addSign(String before, String after, Bytes out) {
    String both = before + after;
    int brackets = count(both, "()");
    boolean bracketed = brackets == 2 && before.indexOf('(') >= 0 && after.indexOf(')') >= 0;
    int minuses = count(both, MINUSES) + (bracketed ? 1 : 0);
    if ((brackets > 0 && !bracketed) || minuses + count(both, "+") > 1) {
      return NOT_AN_AMOUNT;
    }
    if (minuses > 0) {
      out.add('-');
    }
    String first = currencyMark(before);
    String last = currencyMark(after);
    return first.isEmpty() && last.isEmpty()
        ? Currencies.NONE
        : Currencies.both(Currencies.parse(first), Currencies.parse(last));
  }

  /** Returns what stands beside the digits, less spaces, signs and brackets. */
  private static String currencyMark(String beside) {
    StringBuilder mark = new StringBuilder();
    for (int at = 0; at < beside.length(); at++) {
      char next = beside.charAt(at);
      if (!Character.isSpaceChar(next) && (MINUSES + "+()\t").indexOf(next) < 0) {
        mark.append(next);
      }
    }
    return mark.toString();
  }

  private static int count(String text, String characters) {
    int count = 0;
    for (int at = 0; at < text.length(); at++) {
      count += characters.indexOf(text.charAt(at)) >= 0 ? 1 : 0;
    }
    return count;
  }

  private static String text(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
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
