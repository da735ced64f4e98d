package dev.joist.cli;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Pairs of options that set one thing in opposite ways, so that one would silently lose. */
final class Contradictions {
  private static final List<List<String>> OPPOSITES =
      List.of(
          List.of("header", "no-header"),
          List.of("header", "columns"),
          List.of("header-rows", "no-header"),
          List.of("header-rows", "columns"),
          List.of("output-header", "no-output-header"));

  /** These options take a value, and are on whatever it is. */
  private static final Set<String> NOT_FLAGS = Set.of("columns", "header-rows");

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
                    ? " To rename the columns of a header, skip its "
                        + (pair.contains("header") ? "line." : "lines.")
                    : ""));
      }
    }
    return Optional.empty();
  }

  private static boolean isOn(String name, Map<String, List<String>> given) {
    return NOT_FLAGS.contains(name)
        || given.getOrDefault(name, List.of()).stream().allMatch(Values::truth);
  }
}
