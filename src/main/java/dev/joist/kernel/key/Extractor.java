package dev.joist.kernel.key;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.io.Serializable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the part of a value that is its key, in time that is linear in the value. A match is its
 * first group, if the pattern has one, and an empty match is none. Threads may share one.
 */
public record Extractor(Pattern pattern) implements Serializable {

  /** Throws {@link IllegalArgumentException} with the reason, if this is no RE2 pattern. */
  public Extractor(String text) {
    this(compile(text));
  }

  private static Pattern compile(String text) {
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException malformed) {
      throw new IllegalArgumentException(malformed.getDescription(), malformed);
    }
  }

  /** Returns the first match. It is empty if there is none. */
  String extract(String value) {
    try {
      String first = find(value, match -> true);
      return first == null ? "" : first;
    } catch (MeteredText.TooSlowException refusedByItsCheck) {
      return "";
    }
  }

  /** Returns the first match that passes a test, or null. */
  @Nullable String find(String value, Predicate<String> wanted) {
    Matcher matcher = pattern.matcher(MeteredText.of(value, pattern.pattern()));
    while (matcher.find()) {
      String match = matcher.group(Math.min(1, pattern.groupCount()));
      if (match != null && !match.isEmpty() && wanted.test(match)) {
        return match;
      }
    }
    return null;
  }

  /** Returns a pattern that finds only this one's first match in a value. */
  String anchored(String value) {
    String text = pattern.pattern();
    return (value.contains("\n") ? "^(?s:.*?)" : "^.*?")
        + (pattern.groupCount() == 0
            ? "(" + text + ")"
            : text.contains("|") ? "(?:" + text + ")" : text);
  }
}
