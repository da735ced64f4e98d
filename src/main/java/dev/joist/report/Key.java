package dev.joist.report;

import dev.joist.words.Phrases;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A key as it was written, cut off after 1,000 bytes.
 *
 * @param parts the value of each key column
 */
public record Key(List<String> parts) {
  private static final int HEAD = 45;
  private static final int TAIL = 15;

  public Key {
    parts = List.copyOf(parts);
  }

  /** The key in quotes, with invisible characters made visible. */
  @Override
  public String toString() {
    String quoted = parts.stream().map(Key::quoted).collect(Collectors.joining(", "));
    return parts.size() == 1 ? quoted : "(" + quoted + ")";
  }

  /**
   * Quotes one part of the key. A long part is shortened in the middle, since a stray space is most
   * often at its end.
   */
  private static String quoted(String part) {
    if (part.codePointCount(0, part.length()) <= HEAD + TAIL) {
      return Phrases.quoted(part);
    }
    return Phrases.quoted(part.substring(0, part.offsetByCodePoints(0, HEAD)))
        + "..."
        + Phrases.quoted(part.substring(part.offsetByCodePoints(part.length(), -TAIL)));
  }
}
