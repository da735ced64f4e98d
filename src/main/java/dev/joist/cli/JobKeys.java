package dev.joist.cli;

import dev.joist.words.FlagMentions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Names a job file's keys where a message has flags that {@code joist run} does not take. */
final class JobKeys {
  private JobKeys() {}

  static String in(String message) {
    return FlagMentions.rename(message, JobKeys::of);
  }

  private static Optional<String> of(String flag) {
    if (has(flag, Stream.of(Settings.OUTPUT, List.of(StepSettings.STRATEGY)))) {
      return Optional.empty();
    }
    return has(
            flag,
            Stream.of(StepSettings.JOIN, StepSettings.PASS, StepSettings.DIFF, StepSettings.APPLY))
        ? Optional.of("`" + flag + "`")
        : ofInput(flag).or(() -> FlagMentions.ofOneInput(flag, JobKeys::ofInput));
  }

  private static Optional<String> ofInput(String flag) {
    return has(flag, Stream.of(Settings.INPUT, Settings.ONE_INPUT))
        ? Optional.of("`" + flag + "`")
        : Optional.empty();
  }

  private static boolean has(String name, Stream<List<? extends Setting<?>>> settings) {
    return settings.flatMap(List::stream).anyMatch(setting -> setting.name().equals(name));
  }
}
