package dev.joist.cli;

import dev.joist.job.InvalidJobException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * What was given on the command line.
 *
 * @param paths the words that belong to no option
 * @param values those of each option that was given, by its long name
 */
record Flags(List<String> paths, Map<String, List<String>> values) {
  static Flags of(ParseResult parsed) {
    Map<String, List<String>> values = new HashMap<>();
    for (OptionSpec option : parsed.matchedOptionsSet()) {
      values.put(
          option.longestName(),
          option.typeInfo().isBoolean()
              ? option.typedValues().stream().map(String::valueOf).toList()
              : option.originalStringValues());
    }
    return new Flags(
        parsed.matchedPositionalsSet().stream()
            .flatMap(path -> path.originalStringValues().stream())
            .toList(),
        values);
  }

  boolean has(String flag) {
    return values.containsKey(flag);
  }

  <T> T apply(List<Setting<T>> settings, T target) {
    return apply(settings, "", target);
  }

  /**
   * Applies the settings that were given with one prefix: none, {@code left-} or {@code right-}.
   */
  <T> T apply(List<Setting<T>> settings, String side, T target) {
    T changed = target;
    Map<String, List<String>> byName = new HashMap<>();
    for (Setting<T> setting : settings) {
      String flag = setting.flag(side);
      List<String> given = values.get(flag);
      if (given != null) {
        List<String> items = given.stream().flatMap(text -> setting.split(text).stream()).toList();
        changed = setting.apply(changed, items, flag);
        byName.put(setting.name(), items);
      }
    }
    Contradictions.find(byName, "--" + side)
        .ifPresent(
            problem -> {
              throw new InvalidJobException(problem);
            });
    return changed;
  }
}
