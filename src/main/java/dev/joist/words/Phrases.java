package dev.joist.words;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pieces of sentences. Users' text passes through here before it reaches a terminal. */
public final class Phrases {
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./-]+");
  private static final int LONGEST_QUOTE = 60;

  /** Pairs of first and last code point of the ranges that fill two terminal cells. */
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F,
    0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x1F300, 0x1FAFF, 0x20000, 0x3FFFD
  };

  /**
   * Ranges, as in {@link #WIDE}, of characters that are invisible but are not spaces: joiners,
   * fillers and variation selectors.
   */
  private static final int[] BLANK = {
    0x034F, 0x034F, 0x115F, 0x1160, 0x2800, 0x2800, 0x3164, 0x3164, 0xFE00, 0xFE0F, 0xFFA0, 0xFFA0,
    0xE0100, 0xE01EF
  };

  private Phrases() {}

  /** A constant as users write it. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** A number with its thousands marked. */
  public static String number(long number) {
    StringBuilder digits = new StringBuilder(Long.toString(number));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** An exact amount with its thousands marked. */
  public static String number(BigDecimal amount) {
    StringBuilder digits = new StringBuilder(amount.abs().toPlainString());
    for (int at = digits.length() - (amount.scale() > 0 ? amount.scale() + 1 : 0) - 3;
        at > 0;
        at -= 3) {
      digits.insert(at, ',');
    }
    return (amount.signum() < 0 ? "-" : "") + digits;
  }

  /** {@code 1 row}, {@code 2,000 rows}. */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** A share to one decimal, which says 0% only for none and 100% only for all. */
  public static String percent(long part, long whole) {
    if (part == 0 || part == whole) {
      return part == 0 ? "0%" : "100%";
    }
    double share = 100.0 * part / whole;
    if (share < 0.1 || share > 99.9) {
      return share < 0.1 ? "<0.1%" : ">99.9%";
    }
    return String.format(Locale.ROOT, "%.1f%%", share);
  }

  /** A size in the largest binary unit that it fills. */
  public static String size(long bytes) {
    int power = Math.min(4, (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
    if (power == 0) {
      return count(bytes, "byte");
    }
    String amount = String.format(Locale.ROOT, "%.1f", bytes / Math.pow(1024, power));
    return amount.replace(".0", "") + " " + "KMGT".charAt(power - 1) + "iB";
  }

  /** The first few items, with commas. */
  public static String list(List<?> items, int most) {
    return items.stream().limit(most).map(String::valueOf).collect(Collectors.joining(", "));
  }

  /** A clause that names the first few items, or nothing if there are none. */
  public static String suchAs(List<?> items, int most) {
    return items.isEmpty() ? "" : ", such as " + list(items, most);
  }

  /**
   * Returns text quoted and shortened. Invisible characters and decomposed accents are escaped, so
   * that strings which look alike can be told apart.
   */
  public static String quoted(String text) {
    boolean cut = text.codePointCount(0, text.length()) > LONGEST_QUOTE;
    String shown = cut ? text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) : text;
    return "\"" + spelled(shown) + (cut ? "\"..." : "\"");
  }

  /** Returns the whole text as it would stand between the quotes of {@link #quoted}. */
  public static String spelled(String text) {
    boolean decomposed = !Normalizer.isNormalized(text, Normalizer.Form.NFC);
    return escape(
        text.replace("\\", "\\\\").replace("\"", "\\\""),
        point -> isInvisible(point) || (decomposed && isMark(point)));
  }

  /** Returns a word as it must be typed in a shell, so that it stays that word. */
  public static String forShell(String word) {
    return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** Text in which control characters and other invisible ones are spelled out. */
  public static String visible(String text) {
    return escape(text, Phrases::isInvisible);
  }

  /** The terminal cells that visible text fills. */
  public static int width(String text) {
    return text.codePoints().map(point -> isMark(point) ? 0 : isWithin(WIDE, point) ? 2 : 1).sum();
  }

  /** The name that is fewest edits away, ignoring case, or null if there are none. */
  public static @Nullable String nearest(String wanted, Collection<String> names) {
    return names.stream().min(Comparator.comparingInt(name -> edits(wanted, name))).orElse(null);
  }

  /**
   * Returns the name that the user probably meant: one that differs by a typo, contains the wanted
   * text, or is a prefix of it. Leading dashes are ignored.
   */
  public static Optional<String> near(String wanted, Collection<String> names) {
    return Optional.ofNullable(
        nearest(wanted, names.stream().filter(name -> isNear(bare(wanted), bare(name))).toList()));
  }

  private static String bare(String name) {
    return name.replaceFirst("^-+", "").toLowerCase(Locale.ROOT);
  }

  private static boolean isNear(String one, String other) {
    int longer = Math.max(one.length(), other.length());
    int shorter = Math.min(one.length(), other.length());
    int edits = edits(one, other);
    return (edits < longer && edits <= Math.max(1, Math.min(longer, LONGEST_QUOTE) / 3))
        // Two letters that have changed places count as two edits.
        || (edits == 2
            && Arrays.equals(one.chars().sorted().toArray(), other.chars().sorted().toArray()))
        || (shorter >= 3 && (one.startsWith(other) || other.contains(one)));
  }

  private static int edits(String from, String to) {
    String a = from.substring(0, Math.min(from.length(), LONGEST_QUOTE)).toLowerCase(Locale.ROOT);
    String b = to.substring(0, Math.min(to.length(), LONGEST_QUOTE)).toLowerCase(Locale.ROOT);
    int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 0; i < a.length(); i++) {
      int diagonal = costs[0]++;
      for (int j = 0; j < b.length(); j++) {
        int replace = diagonal + (a.charAt(i) == b.charAt(j) ? 0 : 1);
        diagonal = costs[j + 1];
        costs[j + 1] = Math.min(replace, Math.min(costs[j], diagonal) + 1);
      }
    }
    return costs[b.length()];
  }

  private static String escape(String text, IntPredicate hidden) {
    StringBuilder shown = new StringBuilder();
    for (int point : text.codePoints().toArray()) {
      if (!hidden.test(point)) {
        shown.appendCodePoint(point);
      } else {
        shown.append(
            switch (point) {
              case '\t' -> "\\t";
              case '\n' -> "\\n";
              case '\r' -> "\\r";
              default -> String.format(Locale.ROOT, "<U+%04X>", point);
            });
      }
    }
    return shown.toString();
  }

  private static boolean isInvisible(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      case Character.SPACE_SEPARATOR -> point != ' ';
      default -> isWithin(BLANK, point);
    };
  }

  private static boolean isMark(int point) {
    int type = Character.getType(point);
    return type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK;
  }

  private static boolean isWithin(int[] ranges, int point) {
    int at = Arrays.binarySearch(ranges, point);
    return at >= 0 || (-at - 1) % 2 == 1;
  }
}
