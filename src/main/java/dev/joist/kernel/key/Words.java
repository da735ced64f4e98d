package dev.joist.kernel.key;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Cleans a name for a comparison by likeness. A word is a run of letters, or a run of digits. */
public final class Words {
  /** Stands between two numbers, which would be another number if they were joined. */
  public static final char BETWEEN_NUMBERS = '.';

  /** Stands before the first word in brackets, which often only says which one is meant. */
  public static final char BEFORE_REMARK = '(';

  /** In C++, C# and Channel 5+, the sign is part of the name. */
  private static final Pattern SIGN = Pattern.compile("(?<=[\\p{L}\\d+])[+#](?![\\p{L}\\d])");

  /** Pairs of a letter and the one that writers use in its place. */
  private static final String VARIANTS = "ςσىيیيکكةه";

  private static final String APOSTROPHES = "'’‘`ʼʻʿʾ";
  private static final int TATWEEL = 0x0640;

  private enum Kind {
    NONE,
    LETTER,
    DIGIT,
    IDEOGRAPH
  }

  private Words() {}

  /** Returns the legal forms of companies, as words. */
  public static Set<String> legalForms() {
    return Spellings.LEGAL_FORMS;
  }

  /**
   * Returns a name's words in lower case and without accents, with one character between them. A
   * Chinese character is a word. It is written twice, since it says about as much as a syllable.
   */
  public static String of(String name) {
    String text = isAscii(name) ? name.toLowerCase(Locale.ROOT) : folded(name);
    text = text.replace("&", " and ");
    if (text.indexOf('+') >= 0 || text.indexOf('#') >= 0) {
      text = SIGN.matcher(text).replaceAll(sign -> sign.group().equals("+") ? " plus " : " sharp ");
    }
    int remark = text.indexOf(BEFORE_REMARK);
    char[] words = new char[3 * text.length()];
    int size = 0;
    Kind run = Kind.NONE;
    Kind last = Kind.NONE;
    for (int at = 0, point; at < text.length(); at += Character.charCount(point)) {
      point = text.codePointAt(at);
      if (isPassedOver(point)) {
        continue;
      }
      Kind kind = kindOf(point);
      if (kind != Kind.NONE) {
        if (last != Kind.NONE && (kind != run || kind == Kind.IDEOGRAPH)) {
          words[size++] =
              (kind == Kind.DIGIT && last == Kind.DIGIT)
                  ? BETWEEN_NUMBERS
                  : (remark >= 0 && at > remark) ? BEFORE_REMARK : ' ';
        }
        size +=
            Character.toChars(
                kind == Kind.DIGIT ? '0' + Character.digit(point, 10) : point, words, size);
        if (kind == Kind.IDEOGRAPH) {
          size += Character.toChars(point, words, size);
        }
        last = kind;
        remark = at > remark ? -1 : remark;
      }
      run = kind;
    }
    return new String(words, 0, size);
  }

  private static boolean isAscii(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) >= 0x80) {
        return false;
      }
    }
    return true;
  }

  private static String folded(String name) {
    String bare = Spellings.withoutAccents(Normalizer.normalize(name, Normalizer.Form.NFKC));
    // Taken apart again, a Korean syllable is its two or three letters.
    String text = Normalizer.normalize(Spellings.foldCase(bare), Normalizer.Form.NFD);
    for (int i = 0; i < VARIANTS.length(); i += 2) {
      text = text.replace(VARIANTS.charAt(i), VARIANTS.charAt(i + 1));
    }
    return text.replace("æ", "ae").replace("œ", "oe");
  }

  /** Hebrew and Arabic are written with their vowel marks or without. */
  private static boolean isPassedOver(int point) {
    return point < 0x80
        ? point == '\'' || point == '`'
        : APOSTROPHES.indexOf(point) >= 0
            || point == TATWEEL
            || Spellings.isInvisible(point)
            || (point <= 0x06FF && Character.getType(point) == Character.NON_SPACING_MARK);
  }

  private static Kind kindOf(int point) {
    if (point >= 'a' && point <= 'z') {
      return Kind.LETTER;
    }
    if (Character.isDigit(point)) {
      return Kind.DIGIT;
    }
    if (point >= 0x3000 && Character.isIdeographic(point)) {
      return Kind.IDEOGRAPH;
    }
    return Spellings.isOfWord(point) ? Kind.LETTER : Kind.NONE;
  }
}
