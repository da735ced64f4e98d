package dev.joist.cli;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pairs of options that set one thing in opposite ways, so that one would silently lose. */
final class Contradictions {
  private static final List<List<String>> OPPOSITES =
      List.of(
          List.of("header", "no-header"),
          List.of("header", "columns"),
          List.of("output-header", "no-output-header"));

  private Contradictions() {}

  /**
   * Returns a sentence about the first pair that contradicts.
   *
   * @param given the values of the options that were given in one place, by their names
   * @param prefix what stood before each name there
   */
  static Optional<String> find(Map<String, List<String>> given, String prefix) {
    for (List<String> pair : OPPOSITES) {
      if (given.keySet().containsAll(pair)
          && isOn(pair.get(0), given) == isOn(pair.get(1), given)) {
        return Optional.of(
            "%1$s%2$s and %1$s%3$s contradict each other. Drop one of them."
                    .formatted(prefix, pair.get(0), pair.get(1))
                + (pair.contains("columns")
                    ? " To rename the columns of a header, skip its line."
                    : ""));
      }
    }
    return Optional.empty();
  }

  private static boolean isOn(String name, Map<String, List<String>> given) {
    return name.equals("columns")
        || given.getOrDefault(name, List.of()).stream().allMatch(Values::truth);
  }
}
