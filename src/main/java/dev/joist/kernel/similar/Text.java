package dev.joist.kernel.similar;

import dev.joist.kernel.key.Words;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;

/**
 * A cursor over one cleaned value. Its characters are its words joined together, with a space at
 * each end, so that "Wal Mart" equals "Walmart".
 */
final class Text {
  /** A longer value is compared by its beginning. */
  static final int MAX_CHARS = 250;

  /** Begins a last word that stands for what was cut off: a hash of the whole. */
  private static final char CUT = '\uFFFF';

  private static final String CHINESE_NUMERALS = "〇一二三四五六七八九十百千";

  private char[] chars = new char[0];
  private int[] bounds = new int[0];
  private int end;
  private int words;
  private int remark;

  /** Adds the {@link Words} of a value, with their length. */
  static void write(String words, Bytes out) {
    String kept =
        words.length() <= MAX_CHARS
            ? words
            : words.substring(0, MAX_CHARS) + ' ' + CUT + Long.toUnsignedString(hash(words, 0), 36);
    byte[] bytes = new byte[Character.BYTES * kept.length()];
    for (int at = 0; at < kept.length(); at++) {
      bytes[2 * at] = (byte) kept.charAt(at);
      bytes[2 * at + 1] = (byte) (kept.charAt(at) >> Byte.SIZE);
    }
    out.addWithLength(bytes, 0, bytes.length);
  }

  /** Returns a hash of some {@link Words}, in which their spaces play no part. */
  static long hash(String words, long seed) {
    long hash = seed + 1;
    for (int at = 0; at < words.length(); at++) {
      hash = isSpace(words.charAt(at)) ? hash : step(hash, words.charAt(at));
    }
    return Swar.mix(hash);
  }

  /** Returns the same hash of some of its characters. */
  long hash(int from, int to, long seed) {
    long hash = seed + 1;
    for (int at = from; at < to; at++) {
      hash = step(hash, chars[at]);
    }
    return Swar.mix(hash);
  }

  private static boolean isSpace(char next) {
    return next == ' ' || next == Words.BEFORE_REMARK;
  }

  private static long step(long hash, char next) {
    return Long.rotateLeft((hash ^ next) * 0x9E3779B97F4A7C15L, 29);
  }

  Text read(byte[] bytes, long span) {
    int room = Span.length(span) / Character.BYTES + 2;
    if (chars.length < room) {
      chars = new char[room];
      bounds = new int[room];
    }
    chars[0] = ' ';
    end = 1;
    words = 0;
    remark = Integer.MAX_VALUE;
    bounds[0] = end;
    for (int at = Span.start(span); at < Span.end(span); at += Character.BYTES) {
      char next = (char) Swar.getInt(bytes, at);
      chars[end] = next;
      if (next < '0') {
        bounds[2 * words++ + 1] = end;
        end += isSpace(next) ? 0 : 1;
        remark = next == Words.BEFORE_REMARK ? words : remark;
        bounds[2 * words] = end;
      } else {
        end++;
      }
    }
    if (end > bounds[2 * words]) {
      bounds[2 * words++ + 1] = end;
    }
    chars[end] = ' ';
    return this;
  }

  /** Returns its characters. The first is at index 1. */
  char[] chars() {
    return chars;
  }

  /** Returns the index of the space after its last character. */
  int end() {
    return end;
  }

  int length() {
    return end - 1;
  }

  boolean isEmpty() {
    return words == 0;
  }

  int words() {
    return words;
  }

  /** Returns how many words come before any bracket. */
  int mainWords() {
    return Math.min(words, remark);
  }

  int start(int word) {
    return bounds[2 * word];
  }

  int end(int word) {
    return bounds[2 * word + 1];
  }

  int length(int word) {
    return end(word) - start(word);
  }

  boolean isCut() {
    return words > 0 && chars[start(words - 1)] == CUT;
  }

  boolean isEqual(Text other) {
    return Arrays.equals(chars, 1, end, other.chars, 1, other.end);
  }

  boolean isEqual(int word, Text other, int otherWord) {
    return Arrays.equals(
        chars, start(word), end(word), other.chars, other.start(otherWord), other.end(otherWord));
  }

  /** Returns in how many places two words of one length differ. */
  int differences(int word, Text other, int otherWord) {
    int count = 0;
    for (int at = 0; at < length(word); at++) {
      count += chars[start(word) + at] == other.chars[other.start(otherWord) + at] ? 0 : 1;
    }
    return count;
  }

  /** Returns whether a word of another text stands anywhere in this one. */
  boolean contains(Text other, int word) {
    int from = other.start(word);
    int length = other.length(word);
    for (int at = 1; at + length <= end; at++) {
      if (chars[at] == other.chars[from]
          && Arrays.equals(chars, at, at + length, other.chars, from, from + length)) {
        return true;
      }
    }
    return false;
  }

  boolean isDigits(int word) {
    return chars[start(word)] <= '9';
  }

  /** Returns whether a word is digits, a Chinese numeral, or a Roman one of I, V and X. */
  boolean isNumber(int word) {
    char first = chars[start(word)];
    if (first < 'i' || first > 'x') {
      return isDigits(word) || (first >= '〇' && CHINESE_NUMERALS.indexOf(first) >= 0);
    }
    for (int at = start(word); at < end(word); at++) {
      if (chars[at] != 'i' && chars[at] != 'v' && chars[at] != 'x') {
        return false;
      }
    }
    return true;
  }
}
