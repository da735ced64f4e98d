package dev.joist.kernel.key;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/**
 * Finds the part of a value that is its key, in time that is linear in the value. Threads may share
 * one.
 */
public final class Extractor {
  private final Pattern pattern;

  /** Throws {@link IllegalArgumentException} with the reason, if this is no RE2 pattern. */
  public Extractor(String text) {
    try {
      pattern = Pattern.compile(text);
    } catch (PatternSyntaxException malformed) {
      throw new IllegalArgumentException(malformed.getDescription(), malformed);
    }
  }

  /** Returns the first match, or its first group. It is empty if there is none. */
  String extract(String value) {
    Matcher matcher = pattern.matcher(value);
    return matcher.find()
        ? requireNonNullElse(matcher.group(Math.min(1, pattern.groupCount())), "")
        : "";
  }
}
