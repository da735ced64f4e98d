package dev.joist.format.xlsx;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells any text in a workbook's XML, which has {@code _x001B_} for what XML cannot hold. */
final class XmlText {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /**
   * An escape without its closing underscore. Text that matches is escaped too, since a following
   * escape would supply the underscore.
   */
  private static final Pattern ESCAPE_START = Pattern.compile("_x\\p{XDigit}{4}");

  private static final int ESCAPE_BYTES = "_x001B_".length();

  private XmlText() {}

  static String unescape(String text) {
    return text.contains("_x")
        ? ESCAPE
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) HexFormat.fromHexDigits(found.group(1)))))
        : text;
  }

  /** Returns the bytes of a text once it is escaped, or a few more. */
  static long escapedBytes(String text) {
    long bytes =
        text.contains("_x") ? ESCAPE_BYTES * ESCAPE_START.matcher(text).results().count() : 0;
    for (int at = 0; at < text.length(); at++) {
      char unit = text.charAt(at);
      boolean escaped = unit < ' ' || unit >= '\uFFFE' || unit == '&' || unit == '<' || unit == '>';
      bytes += escaped ? ESCAPE_BYTES : unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3;
    }
    return bytes;
  }

  static void escape(String text, StringBuilder out) {
    for (int at = 0; at < text.length(); at++) {
      char unit = text.charAt(at);
      switch (unit) {
        case '&' -> out.append("&amp;");
        case '<' -> out.append("&lt;");
        case '>' -> out.append("&gt;");
        // An XML parser would turn an unescaped carriage return into a line feed.
        case '\r' -> out.append("&#13;");
        case '\t', '\n' -> out.append(unit);
        default -> {
          if (unit < ' '
              || unit >= '\uFFFE'
              || (unit == '_'
                  && ESCAPE_START.matcher(text).region(at, text.length()).lookingAt())) {
            out.append("_x").append(HexFormat.of().withUpperCase().toHexDigits(unit)).append('_');
          } else {
            out.append(unit);
          }
        }
      }
    }
  }
}
