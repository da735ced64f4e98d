package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;
import java.util.HexFormat;

/** Quotes and unquotes the strings of JSON, in UTF-8. */
public final class JsonStrings {
  /** What may follow a backslash, other than a {@code u}. */
  static final String ESCAPES = "\"\\bfnrt/";

  /** What each of those stands for. */
  private static final String ESCAPED = "\"\\\b\f\n\r\t/";

  static final int UNICODE_ESCAPE_BYTES = 6;

  private static final long QUOTES = Swar.repeat('"');
  private static final long BACKSLASHES = Swar.repeat('\\');
  private static final long CONTROL_MASK = Swar.repeat(0xE0);

  private JsonStrings() {}

  /** Returns the high bit of each byte that a string can hold only with an escape. */
  static long specials(long word) {
    return Swar.equalBytes(word, QUOTES)
        | Swar.equalBytes(word, BACKSLASHES)
        | Swar.equalBytes(word & CONTROL_MASK, 0);
  }

  public static void quote(byte[] bytes, int from, int to, Bytes out) {
    out.add('"');
    int copied = from;
    for (int at = from; at < to; at += Long.BYTES) {
      long found = specials(Swar.word(bytes, at)) & Swar.firstBytes(Math.min(Long.BYTES, to - at));
      for (; found != 0; found &= found - 1) {
        int special = at + (Long.numberOfTrailingZeros(found) >>> 3);
        out.add(bytes, copied, special);
        escape(bytes[special], out);
        copied = special + 1;
      }
    }
    out.add(bytes, copied, to);
    out.add('"');
  }

  private static void escape(byte special, Bytes out) {
    int known = ESCAPED.indexOf(special);
    out.add('\\');
    if (known >= 0) {
      out.add(ESCAPES.charAt(known));
    } else {
      out.add(("u00" + HexFormat.of().toHexDigits(special)).getBytes(US_ASCII));
    }
  }

  public static byte[] quote(String text) {
    Bytes bare = new Bytes();
    bare.add(text.getBytes(UTF_8));
    Bytes out = new Bytes();
    quote(bare.array(), 0, bare.size(), out);
    return out.toArray();
  }

  /** Returns a name in quotes, and its colon. */
  public static byte[] name(String name) {
    byte[] quoted = quote(name);
    byte[] whole = Arrays.copyOf(quoted, quoted.length + 1);
    whole[quoted.length] = ':';
    return whole;
  }

  /** Unescapes a valid string's content in place, and returns its new end. */
  public static int unescape(byte[] bytes, int from, int to) {
    int kept = from;
    for (int at = from; at < to; ) {
      if (bytes[at] != '\\') {
        bytes[kept++] = bytes[at++];
      } else if (bytes[at + 1] != 'u') {
        bytes[kept++] = (byte) ESCAPED.charAt(ESCAPES.indexOf(bytes[at + 1]));
        at += 2;
      } else {
        int point = unit(bytes, at);
        at += UNICODE_ESCAPE_BYTES;
        if (Character.isHighSurrogate((char) point)) {
          point = Character.toCodePoint((char) point, (char) unit(bytes, at));
          at += UNICODE_ESCAPE_BYTES;
        }
        for (byte encoded : Character.toString(point).getBytes(UTF_8)) {
          bytes[kept++] = encoded;
        }
      }
    }
    return kept;
  }

  /** Returns the text of a valid string's content. */
  public static String text(byte[] bytes, int from, int to) {
    byte[] copy = Arrays.copyOfRange(bytes, from, to);
    return new String(copy, 0, unescape(copy, 0, copy.length), UTF_8);
  }

  /** Returns the UTF-16 unit of the escape at an index, or a negative number if it is none. */
  static int unit(byte[] bytes, int at) {
    int unit = bytes[at] == '\\' && bytes[at + 1] == 'u' ? 0 : -1;
    for (int i = 2; i < UNICODE_ESCAPE_BYTES; i++) {
      unit =
          unit << 4
              | (HexFormat.isHexDigit(bytes[at + i]) ? HexFormat.fromHexDigit(bytes[at + i]) : -1);
    }
    return unit;
  }
}
