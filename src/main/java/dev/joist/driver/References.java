package dev.joist.driver;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds text that names several keys of the other side, which it knows by the shape that most of
 * them have.
 */
final class References {
  private static final int MAX_KEY_CHARS = 40;

  private final Set<String> keys;
  private final String shape;

  /** A text, and the pattern that finds its references. */
  record Found(String text, String pattern) {}

  References(List<String> sample) {
    keys = sample.stream().map(String::strip).collect(Collectors.toSet());
    shape =
        keys.stream()
            .filter(key -> key.length() <= MAX_KEY_CHARS && key.matches("[^\\s']*\\d[^\\s']*"))
            .collect(
                Collectors.groupingBy(References::shapeOf, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .max(Map.Entry.comparingByValue())
            .filter(most -> 2 * most.getValue() > keys.size())
            .map(Map.Entry::getKey)
            .orElse("");
  }

  /** Bare numbers are told from other numbers by their length. */
  private static String shapeOf(String key) {
    return key.matches("\\d+")
        ? "\\b\\d{" + key.length() + "}\\b"
        : key.replaceAll("[\\\\.+*?()|\\[\\]{}^$]", "\\\\$0").replaceAll("\\d+", "\\\\d+");
  }

  /**
   * A shape with no letter fits dates and amounts too, so its matches count only if they are known
   * keys.
   */
  Optional<Found> inAnyOf(List<String> texts) {
    if (shape.isEmpty()) {
      return Optional.empty();
    }
    Pattern pattern = Pattern.compile(shape);
    boolean isTelling = shape.replaceAll("\\\\[bd]", "").chars().anyMatch(Character::isLetter);
    return texts.stream()
        .filter(
            text ->
                pattern
                        .matcher(text)
                        .results()
                        .map(MatchResult::group)
                        .filter(match -> isTelling || keys.contains(match))
                        .distinct()
                        .count()
                    > 1)
        .findFirst()
        .map(text -> new Found(text, shape));
  }
}
