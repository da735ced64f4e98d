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
  public Key {
    parts = List.copyOf(parts);
  }

  /** The key in quotes, with invisible characters made visible. */
  @Override
  public String toString() {
    String quoted = parts.stream().map(Phrases::quoted).collect(Collectors.joining(", "));
    return parts.size() == 1 ? quoted : "(" + quoted + ")";
  }
}
