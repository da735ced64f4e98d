package dev.joist.driver;

import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Step;
import dev.joist.words.FlagMentions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Names the library's methods where a message has the command's flags. */
public final class MethodNames {
  /** The flags whose method is not {@code with} and their name. */
  private static final Map<String, String> IRREGULAR =
      Map.ofEntries(
          Map.entry("on", "Step.on"),
          Map.entry("no-header", "Input.withHeader(false)"),
          Map.entry("null-value", "Input.withNullValues"),
          Map.entry("left-unmatched", "Step.withUnmatched"),
          Map.entry("right-unmatched", "Step.withUnmatched"),
          Map.entry("add", "Output.withAdd"),
          Map.entry("filter", "Output.withFilter"),
          Map.entry("output-format", "Output.withFormat"),
          Map.entry("report", "Job.withReports"));

  private MethodNames() {}

  public static String in(String message) {
    return FlagMentions.rename(message, MethodNames::of);
  }

  private static Optional<String> of(String flag) {
    return Optional.ofNullable(IRREGULAR.get(flag))
        .or(() -> method(flag, List.of(Input.class, Step.class, Output.class, Job.class)))
        .or(
            () ->
                FlagMentions.ofOneInput(
                    flag, name -> method(name, List.of(Input.class)).or(() -> of(name))));
  }

  private static Optional<String> method(String flag, List<Class<?>> types) {
    String name = "with" + flag.replace("-", "");
    return types.stream()
        .flatMap(
            type ->
                Stream.of(type.getMethods())
                    .filter(method -> method.getName().toLowerCase(Locale.ROOT).equals(name))
                    .map(method -> type.getSimpleName() + "." + method.getName()))
        .findFirst();
  }
}
