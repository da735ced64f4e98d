package dev.joist.kernel.key;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;

/** The normalizations of keys that work on characters. */
final class Spellings {
  /** Pairs of a stroked letter and its base letter. Unicode does not decompose these. */
  private static final String STROKED = "øoØOłlŁLđdĐDħhĦH";

  static final Set<String> LEGAL_FORMS =
      Set.of(
          "ab ag aps as asa bv co company corp corporation gmbh inc incorporated kg kgaa kk limited llc llp lp ltd ltda nv oy oyj plc pte pty pvt sa sarl sas se sl spa srl"
              .split(" "));

  /** Abbreviations such as S.p.A. have at most so many parts, of at most two letters. */
  private static final int MAX_PARTS = 4;

  private Spellings() {}

  /** The joiner and the variation selectors are marks, but draw nothing. */
  static boolean isInvisible(int point) {
    return Character.getType(point) == Character.FORMAT
        || point == 0x034F
        || (point >= 0xFE00 && point <= 0xFE0F);
  }

  /** Returns whether it is a letter, a mark or a digit. */
  static boolean isOfWord(int point) {
    return switch (Character.getType(point)) {
      case Character.NON_SPACING_MARK,
          Character.COMBINING_SPACING_MARK,
          Character.ENCLOSING_MARK,
          Character.LETTER_NUMBER,
          Character.OTHER_NUMBER ->
          true;
      default -> Character.isLetterOrDigit(point);
    };
  }

  static String withoutInvisible(String text) {
    return keep(text, point -> !isInvisible(point));
  }

  static String withoutPunctuation(String text) {
    return keep(text, Spellings::isOfWord);
  }

  /** Removes only the general combining diacritics, because in other scripts marks are vowels. */
  static String withoutAccents(String text) {
    String bare =
        keep(
            Normalizer.normalize(text, Normalizer.Form.NFD),
            point -> point < 0x0300 || point > 0x036F);
    for (int i = 0; i < STROKED.length(); i += 2) {
      bare = bare.replace(STROKED.charAt(i), STROKED.charAt(i + 1));
    }
    return Normalizer.normalize(bare, Normalizer.Form.NFC);
  }

  static String foldCase(String text) {
    // The capital sharp s is its own upper case, while the small one becomes SS.
    return text.replace('\u1E9E', '\u00DF').toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the words of a name in lower case, less its article and legal forms. One word always
   * stays.
   */
  static String company(String name) {
    List<String> words = new ArrayList<>();
    for (int from = 0, at = 0; at <= name.length(); ) {
      int point = at < name.length() ? name.codePointAt(at) : ' ';
      int next = at + Character.charCount(point);
      if (!isOfWord(point)) {
        if (from < at) {
          words.add(name.substring(from, at));
        }
        from = next;
      }
      at = next;
    }
    int first = words.size() > 1 && words.get(0).equals("the") ? 1 : 0;
    int end = words.size();
    for (int parts = legalForm(words, first, end);
        parts > 0;
        parts = legalForm(words, first, end)) {
      end -= parts;
    }
    return String.join("", words.subList(first, end));
  }

  /** Returns how many of the last words are a legal form. */
  private static int legalForm(List<String> words, int first, int end) {
    int found = 0;
    String joined = "";
    for (int parts = 1; parts <= MAX_PARTS && end - parts > first; parts++) {
      String word = words.get(end - parts);
      joined = word + joined;
      found = (parts == 1 || word.length() <= 2) && LEGAL_FORMS.contains(joined) ? parts : found;
      if (word.length() > 2) {
        break;
      }
    }
    return found;
  }

  private static String keep(String text, IntPredicate kept) {
    StringBuilder result = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      if (kept.test(text.codePointAt(at))) {
        result.appendCodePoint(text.codePointAt(at));
      }
    }
    return result.toString();
  }
}
