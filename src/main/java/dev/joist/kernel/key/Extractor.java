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
  /**
   * Values up to this length are searched without metering, because any pattern is fast on them.
   */
  private static final int SHORT_VALUE = 128;

  /** How often the searches may read each character, beyond the length of the pattern. */
  private static final int READS = 64;

  /** Thrown if finding all of a value's matches would take more than linear time. */
  static final class TooSlowException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private TooSlowException() {
      super(null, null, false, false);
    }
  }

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
    } catch (TooSlowException refusedByItsCheck) {
      return "";
    }
  }

  /** Returns the first match that passes a test, or null. */
  @Nullable String find(String value, Predicate<String> wanted) {
    long reads = (long) value.length() * (READS + pattern.pattern().length());
    Matcher matcher =
        pattern.matcher(value.length() <= SHORT_VALUE ? value : new Metered(value, reads));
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

  /**
   * A text that throws after a fixed number of character reads. One search takes linear time, but
   * with a pattern such as {@code a*b|a} every search reads to the end, so finding all matches
   * would be quadratic.
   */
  private static final class Metered implements CharSequence {
    private final String text;
    private long reads;

    Metered(String text, long reads) {
      this.text = text;
      this.reads = reads;
    }

    @Override
    public char charAt(int index) {
      if (--reads < 0) {
        throw new TooSlowException();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
