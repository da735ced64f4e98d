package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Unicode's white space, found in UTF-8 bytes. */
public final class Spaces {
  private Spaces() {}

  /** The first index that is past the leading spaces. */
  public static int skip(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] <= ' ') {
      int length = lengthAt(bytes, at, to);
      if (length == 0) {
        break;
      }
      at += length;
    }
    return at;
  }

  /** The index where the trailing spaces begin. */
  public static int skipBack(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && bytes[end - 1] <= ' ') {
      int start = end - 1;
      while (start > from && (bytes[start] & 0xC0) == 0x80) {
        start--;
      }
      if (lengthAt(bytes, start, end) == 0) {
        break;
      }
      end = start;
    }
    return end;
  }

  /** Text without the spaces around it. */
  public static String strip(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    int from = skip(bytes, 0, bytes.length);
    return new String(bytes, from, skipBack(bytes, from, bytes.length) - from, UTF_8);
  }

  /** The bytes of the space at an index, or 0 if something else is there. */
  private static int lengthAt(byte[] bytes, int at, int to) {
    int first = bytes[at] & 0xFF;
    if (first < 0x80) {
      return first == ' ' || (first >= '\t' && first <= '\r') ? 1 : 0;
    }
    if (first == 0xC2 && at + 1 < to) {
      return bytes[at + 1] == (byte) 0x85 || bytes[at + 1] == (byte) 0xA0 ? 2 : 0;
    }
    if (first >= 0xE1 && first <= 0xE3 && at + 2 < to) {
      int point = (first & 0x0F) << 12 | (bytes[at + 1] & 0x3F) << 6 | (bytes[at + 2] & 0x3F);
      return Character.isSpaceChar(point) ? 3 : 0;
    }
    return 0;
  }
}
