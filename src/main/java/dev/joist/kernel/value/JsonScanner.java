package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.Swar;
import dev.joist.kernel.row.Utf8;
import dev.joist.words.Phrases;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks JSON as RFC 8259 defines it, and finds where its values end, without making any. Each
 * method takes the index of a value's first byte and the end of the text, and returns the index
 * after the value, or {@link #MALFORMED}. For one thread.
 */
public final class JsonScanner {
  public static final int MALFORMED = -1;

  private static final int MAX_DEPTH = 1_000;

  private static final int TRUE = 0x65757274;
  private static final int NULL = 0x6C6C756E;
  private static final int ALSE = 0x65736C61;

  private boolean escaped;
  private @Nullable String cause;

  /** Returns whether the last string had an escape. */
  public boolean wasEscaped() {
    return escaped;
  }

  /** Returns what is known of why a value was malformed, and forgets that. */
  public Optional<String> takeCause() {
    String known = cause;
    cause = null;
    return Optional.ofNullable(known);
  }

  public static int skipSpaces(byte[] bytes, int from, int end) {
    int at = from;
    while (at < end && isSpace(bytes[at])) {
      at++;
    }
    return at;
  }

  private static boolean isSpace(int value) {
    return value <= ' ' && (value == ' ' || value == '\t' || value == '\r' || value == '\n');
  }

  public int skipValue(byte[] bytes, int at, int end) {
    return skipValue(bytes, at, end, 1);
  }

  private int skipValue(byte[] bytes, int at, int end, int depth) {
    if (at >= end) {
      return MALFORMED;
    }
    return switch (bytes[at]) {
      case '"' -> skipString(bytes, at, end);
      case '{', '[' -> skipNested(bytes, at, end, depth);
      case 't' -> skipWord(bytes, at, end, TRUE);
      case 'n' -> skipWord(bytes, at, end, NULL);
      case 'f' -> skipWord(bytes, at + 1, end, ALSE);
      default -> skipNumber(bytes, at, end);
    };
  }

  private static int skipWord(byte[] bytes, int at, int end, int fourBytes) {
    return at + Integer.BYTES <= end && Swar.getInt(bytes, at) == fourBytes
        ? at + Integer.BYTES
        : MALFORMED;
  }

  private int skipNested(byte[] bytes, int from, int end, int depth) {
    if (depth >= MAX_DEPTH) {
      cause = "it is nested deeper than the limit of " + Phrases.count(MAX_DEPTH, "level");
      return MALFORMED;
    }
    boolean isObject = bytes[from] == '{';
    int closing = isObject ? '}' : ']';
    int at = skipSpaces(bytes, from + 1, end);
    if (at < end && bytes[at] == closing) {
      return at + 1;
    }
    while (true) {
      at = isObject ? skipColon(bytes, skipString(bytes, at, end), end) : at;
      at = at == MALFORMED ? at : skipValue(bytes, at, end, depth + 1);
      at = at == MALFORMED ? end : skipSpaces(bytes, at, end);
      if (at == end || bytes[at] != ',') {
        return at < end && bytes[at] == closing ? at + 1 : MALFORMED;
      }
      at = skipSpaces(bytes, at + 1, end);
    }
  }

  /**
   * Skips the colon after a member's name, and returns where the value begins. It returns {@link
   * #MALFORMED} if there is no colon, or if {@code afterName} is that.
   */
  public static int skipColon(byte[] bytes, int afterName, int end) {
    int at = afterName == MALFORMED ? end : skipSpaces(bytes, afterName, end);
    return at < end && bytes[at] == ':' ? skipSpaces(bytes, at + 1, end) : MALFORMED;
  }

  public int skipString(byte[] bytes, int from, int end) {
    escaped = false;
    int at = from < end && bytes[from] == '"' ? from + 1 : end;
    while (at < end) {
      long word = Swar.word(bytes, at);
      long stops = JsonStrings.specials(word) | (word & Swar.HIGH_BITS);
      at += Long.numberOfTrailingZeros(stops) >>> 3;
      if (stops != 0 && at < end) {
        if (bytes[at] == '"') {
          return at + 1;
        }
        int length =
            bytes[at] < 0 ? Utf8.sequenceLength(bytes, at, end) : escapeLength(bytes, at, end);
        if (length == 0) {
          return MALFORMED;
        }
        at += length;
      }
    }
    return MALFORMED;
  }

  /**
   * Returns the length of the escape at an index. It returns 0 for an invalid escape, an unescaped
   * control character, or half a surrogate pair.
   */
  private int escapeLength(byte[] bytes, int at, int end) {
    escaped = true;
    int length = JsonStrings.UNICODE_ESCAPE_BYTES;
    if (bytes[at] == '\\' && JsonStrings.ESCAPES.indexOf(bytes[at + 1]) >= 0) {
      return 2;
    }
    int unit = at + length <= end ? JsonStrings.unit(bytes, at) : -1;
    if (unit < 0 || !Character.isSurrogate((char) unit)) {
      return unit < 0 ? 0 : length;
    }
    int low = at + 2 * length <= end ? JsonStrings.unit(bytes, at + length) : -1;
    if (low >= 0 && Character.isSurrogatePair((char) unit, (char) low)) {
      return 2 * length;
    }
    cause =
        "it has "
            + new String(bytes, at, length, US_ASCII)
            + ", half of a surrogate pair, which is no character by itself";
    return 0;
  }

  private int skipNumber(byte[] bytes, int from, int end) {
    int first = bytes[from] == '-' ? from + 1 : from;
    int at = skipDigits(bytes, first, end);
    if (at == MALFORMED
        && new String(bytes, first, Math.min(end - first, 8), US_ASCII)
            .matches("(?s)NaN.*|Infinity")) {
      cause = "it has NaN or Infinity, as Python writes them, where JSON allows only null";
    }
    if (at == MALFORMED || (bytes[first] == '0' && at > first + 1)) {
      return MALFORMED;
    }
    if (at < end && bytes[at] == '.') {
      at = skipDigits(bytes, at + 1, end);
    }
    if (at != MALFORMED && at < end && (bytes[at] | ' ') == 'e') {
      boolean signed = bytes[at + 1] == '+' || bytes[at + 1] == '-';
      at = skipDigits(bytes, at + (signed ? 2 : 1), end);
    }
    return at;
  }

  /** Skips one or more digits, or returns {@link #MALFORMED} if there are none. */
  static int skipDigits(byte[] bytes, int from, int end) {
    int at = from;
    while (at < end) {
      long offsets = Swar.word(bytes, at) ^ 0x3030303030303030L;
      long others = (((offsets & Swar.LOW_BITS) + 0x7676767676767676L) | offsets) & Swar.HIGH_BITS;
      at += Long.numberOfTrailingZeros(others) >>> 3;
      if (others != 0) {
        break;
      }
    }
    return Math.min(at, end) > from ? Math.min(at, end) : MALFORMED;
  }

  /** Removes the whitespace between the tokens of valid JSON, in place, and returns its new end. */
  public static int compact(byte[] bytes, int from, int to) {
    int kept = from;
    boolean inString = false;
    for (int at = from; at < to; at++) {
      byte value = bytes[at];
      if (inString || !isSpace(value)) {
        bytes[kept++] = value;
      }
      if (value == '\\') {
        bytes[kept++] = bytes[++at];
      }
      inString ^= value == '"';
    }
    return kept;
  }
}
