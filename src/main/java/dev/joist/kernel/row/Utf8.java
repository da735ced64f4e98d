package dev.joist.kernel.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;

/** Checks and shows bytes that should be UTF-8. */
public final class Utf8 {
  private Utf8() {}

  public static boolean isAscii(byte[] bytes, int from, int to) {
    long seen = 0;
    int at = from;
    for (; to - at > Long.BYTES; at += Long.BYTES) {
      seen |= Swar.word(bytes, at);
    }
    return ((seen | (Swar.word(bytes, at) & Swar.firstBytes(to - at))) & Swar.HIGH_BITS) == 0;
  }

  /**
   * Returns whether the bytes are well formed, by table 3-7 of the Unicode Standard. Java's decoder
   * takes as long for one accented name as the rest of a join takes for its row.
   */
  public static boolean isValid(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to) {
      long high = Swar.word(bytes, at) & Swar.HIGH_BITS;
      at += Long.numberOfTrailingZeros(high) >>> 3;
      if (high != 0 && at < to) {
        int length = sequenceLength(bytes, at, to);
        if (length == 0) {
          return false;
        }
        at += length;
      }
    }
    return true;
  }

  /** Returns the bytes of the sequence that begins with a byte past ASCII, or 0 if it is bad. */
  public static int sequenceLength(byte[] bytes, int at, int to) {
    int first = bytes[at] & 0xFF;
    int length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    if (first < 0xC2 || first > 0xF4 || at + length > to) {
      return 0;
    }
    int second = bytes[at + 1] & 0xFF;
    boolean valid =
        second >= (first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80)
            && second <= (first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF);
    for (int i = 2; i < length; i++) {
      valid &= (bytes[at + i] & 0xC0) == 0x80;
    }
    return valid ? length : 0;
  }

  /**
   * The bytes as text, with each bad one spelled as {@code \xE9}.
   *
   * @param transcoded whether they came from a {@code Transcoder}, which has already spelled the
   *     bad ones
   */
  public static String show(byte[] bytes, int from, int to, boolean transcoded) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    CharBuffer decoded = CharBuffer.allocate(1024);
    ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from);
    StringBuilder text = new StringBuilder();
    while (in.hasRemaining()) {
      CoderResult result = decoder.reset().decode(in, decoded.clear(), true);
      text.append(decoded.flip());
      if (result.isError()) {
        byte bad = in.get();
        text.append(transcoded ? "" : spell(bad));
      }
    }
    return text.toString();
  }

  public static String spell(byte bad) {
    return "\\x" + HexFormat.of().withUpperCase().toHexDigits(bad);
  }
}
