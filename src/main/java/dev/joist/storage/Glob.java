package dev.joist.storage;

import dev.joist.job.InvalidJobException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Matches globs as the shell and Hadoop do. Java's own matcher does not read {@code [^0]} as a
 * negation, and so matches {@code 0}.
 */
final class Glob {
  /** An escaped character, a bracket expression, or any other character. */
  private static final Pattern TOKEN =
      Pattern.compile("(?s)\\\\.|\\[([!^]?+)(]?+(?:\\[:[a-z]+:]|[^]/])*+)]|.");

  private static final Pattern MEMBER = Pattern.compile("(?s)\\[:([a-z]+):]|.");

  private Glob() {}

  /**
   * Splits a glob into one glob for each segment of the path. Braces that hold a slash give several
   * such paths.
   */
  static List<List<String>> paths(String glob) {
    return expandBracesWithSlash(glob).stream()
        .map(path -> Stream.of(path.split("/")).filter(name -> !name.isEmpty()).toList())
        .toList();
  }

  /**
   * Expands the braces that hold a slash. Other braces are left to {@link #compile}, so that their
   * matches are read in name order, not in the order of the alternatives.
   */
  private static List<String> expandBracesWithSlash(String glob) {
    List<Integer> marks = new ArrayList<>();
    int depth = 0;
    for (Matcher token = TOKEN.matcher(glob); token.find(); ) {
      String text = token.group();
      if (text.equals("{") ? ++depth == 1 : text.equals(",") && depth == 1) {
        marks.add(token.start());
      } else if (text.equals("}") && depth > 0 && --depth == 0) {
        marks.add(token.start());
        if (glob.substring(marks.get(0), token.start()).contains("/")) {
          return expandAt(glob, marks);
        }
        marks.clear();
      }
    }
    return List.of(glob);
  }

  /**
   * Expands one pair of braces. {@code marks} holds the indexes of the opening brace, the top-level
   * commas and the closing brace.
   */
  private static List<String> expandAt(String glob, List<Integer> marks) {
    String before = glob.substring(0, marks.get(0));
    String after = glob.substring(marks.get(marks.size() - 1) + 1);
    List<String> all = new ArrayList<>();
    for (int i = 1; i < marks.size(); i++) {
      String choice = glob.substring(marks.get(i - 1) + 1, marks.get(i));
      all.addAll(expandBracesWithSlash(before + choice + after));
    }
    return all;
  }

  /** Compiles a glob into a predicate on a single file name. */
  static Predicate<String> compile(String glob) {
    StringBuilder regex = new StringBuilder();
    int depth = 0;
    for (Matcher token = TOKEN.matcher(glob); token.find(); ) {
      String text = token.group();
      regex.append(
          switch (text) {
            case "*" -> ".*";
            case "?" -> ".";
            case "{" -> "(?:";
            case "," -> depth > 0 ? "|" : ",";
            case "}" -> depth > 0 ? ")" : "\\}";
            case "[", "\\" -> throw malformed(glob);
            default ->
                token.group(1) != null
                    ? characterClass(!token.group(1).isEmpty(), token.group(2))
                    : literal(text.codePointBefore(text.length()));
          });
      depth = Math.max(0, depth + (text.equals("{") ? 1 : text.equals("}") ? -1 : 0));
    }
    try {
      return Pattern.compile(regex.toString(), Pattern.DOTALL).asMatchPredicate();
    } catch (PatternSyntaxException unbalanced) {
      throw malformed(glob);
    }
  }

  private static String characterClass(boolean negated, String members) {
    StringBuilder regex = new StringBuilder(negated ? "[^" : "[");
    for (Matcher member = MEMBER.matcher(members); member.find(); ) {
      String name = member.group(1);
      if (name != null) {
        regex.append("\\p{Is").append(name.toUpperCase(Locale.ROOT)).append('}');
      } else {
        regex.append(member.group().equals("-") ? "-" : literal(member.group().codePointAt(0)));
      }
    }
    return regex.append(']').toString();
  }

  private static String literal(int codePoint) {
    return "\\x{" + Integer.toHexString(codePoint) + "}";
  }

  private static InvalidJobException malformed(String glob) {
    return new InvalidJobException(glob + " is no file and no valid glob. Check its brackets.");
  }
}
