package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.Normalization;
import java.text.Normalizer;

/**
 * Finds, in one pass over a value, the normalizations that could change it. Each has the bit of its
 * ordinal.
 */
final class KeyTraits {
  static final int ANY = (1 << Normalization.values().length) - 1;

  private static final int PLAIN_DIGITS = 20;
  private static final int NUMERIC = bit(Normalization.NUMBER) | bit(Normalization.AMOUNT);

  private KeyTraits() {}

  static int bit(Normalization normalization) {
    return 1 << normalization.ordinal();
  }

  static int of(byte[] bytes, int from, int to) {
    int traits = 0;
    int digits = 0;
    boolean hasWord = false;
    for (int at = from; at < to; at++) {
      int value = bytes[at];
      int lower = value | ' ';
      if (value >= '0' && value <= '9') {
        digits++;
      } else if (lower >= 'a' && lower <= 'z') {
        traits |= value == lower ? 0 : bit(Normalization.CASE);
        hasWord |= lower != 'e';
      } else if (value >= 0) {
        traits |= bit(Normalization.PUNCTUATION) | bit(Normalization.COMPANY);
      }
    }
    if (digits > 0
        && !hasWord
        && (digits < to - from || digits > PLAIN_DIGITS || bytes[from] == '0')) {
      traits |= NUMERIC;
    }
    if (Spaces.skip(bytes, from, to) > from || Spaces.skipBack(bytes, from, to) < to) {
      traits |= bit(Normalization.TRIM);
    }
    return KeyPart.isAscii(bytes, from, to)
        ? traits
        : traits | ofText(new String(bytes, from, to - from, UTF_8));
  }

  private static int ofText(String text) {
    if (text.codePoints().anyMatch(Spellings::isInvisible)
        || !Normalizer.isNormalized(text, Normalizer.Form.NFC)) {
      return ANY;
    }
    return bit(Normalization.CASE)
        | bit(Normalization.ACCENTS)
        | (text.codePoints().allMatch(Spellings::isOfWord)
            ? 0
            : bit(Normalization.PUNCTUATION) | bit(Normalization.COMPANY));
  }
}
