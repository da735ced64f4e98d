package dev.joist.cli;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives a pass of a job file the rules of its join, where it has none of its own. */
final class PassRules {
  /** Ways of saying one thing. A pass that has any key of a set takes none of it from its join. */
  private static final List<Set<String>> ALTERNATIVES =
      List.of(
          Set.of("on", "left-on", "right-on"),
          Set.of("as-of", "between", "overlap", "near"),
          Set.of("pair", "first-match", "prefer", "settle", "combine"));

  /**
   * Each of these only qualifies another key, and is taken from the join only together with that.
   */
  private static final Map<String, String> QUALIFIED =
      Map.of("within", "as-of", "max-parts", "combine");

  private PassRules() {}

  static Map<String, Yaml> of(Map<String, Yaml> join, Map<String, Yaml> pass) {
    Map<String, Yaml> rules = new LinkedHashMap<>(join);
    ALTERNATIVES.stream()
        .filter(keys -> !Collections.disjoint(keys, pass.keySet()))
        .forEach(rules.keySet()::removeAll);
    QUALIFIED.forEach(
        (key, qualified) -> {
          if (!rules.containsKey(qualified) && !pass.containsKey(qualified)) {
            rules.remove(key);
          }
        });
    rules.putAll(pass);
    return rules;
  }
}
