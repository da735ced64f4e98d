package dev.joist.cli;

import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The short forms of help: one screen for a command, and one topic at a time. */
final class Help {
  private static final Set<Heading> USUAL =
      Set.of(Heading.MOST_USED, Heading.JOB_FILE, Heading.COMPARING, Heading.APPLYING);
  private static final Set<String> USUAL_OF_INSPECT =
      Set.of(
          "--format",
          "--sheet",
          "--table",
          "--member",
          "--delimiter",
          "--no-header",
          "--skip",
          "--encoding");

  private Help() {}

  /** Describes {@code joist help} itself, for the list of commands, completion and man pages. */
  static CommandSpec command() {
    CommandSpec help =
        Commands.command(Commands.HELP, "List the topics, or show the options of one.");
    return help.addPositional(
        PositionalParamSpec.builder()
            .index("0")
            .arity("0..1")
            .required(false)
            .paramLabel("TOPIC")
            .type(String.class)
            .completionCandidates(subjects())
            .description("A topic or a command.")
            .build());
  }

  /** Answers {@code joist help} followed by these words. */
  static String about(List<String> words) {
    if (words.isEmpty()
        || words.contains("-h")
        || words.contains("--help")
        || words.contains(Commands.HELP)) {
      return topics();
    }
    String subject = String.join(" ", words);
    if (Commands.ALL.contains(subject)) {
      return summary(subject);
    }
    for (Heading heading : Heading.values()) {
      if (heading.topic().equals(subject)) {
        return topic(heading);
      }
    }
    throw new InvalidJobException(
        "There is no topic "
            + Phrases.quoted(subject)
            + "."
            + Phrases.near(subject, subjects())
                .map(near -> " The nearest is " + near + ".")
                .orElse("")
            + " See joist help.");
  }

  /** Returns the usual options of a command, with its examples. */
  static String summary(String name) {
    Map<Heading, List<OptionSpec>> options = new EnumMap<>(Heading.class);
    CommandSpec command = Commands.describe(name, options, Commands.Use.HELP);
    options.forEach(
        (heading, section) ->
            section.stream()
                .filter(
                    option ->
                        USUAL.contains(heading)
                            || (name.equals(Commands.INSPECT)
                                && USUAL_OF_INSPECT.contains(option.longestName())))
                .forEach(command::addOption));
    command
        .usageMessage()
        .description(new String[0])
        .exitCodeListHeading("")
        .exitCodeList(Map.of());
    return text(command)
        + "\nFor more, joist help lists the topics, and joist "
        + name
        + " --help has every option.\n";
  }

  private static String topics() {
    StringBuilder text =
        new StringBuilder("Usage: joist help TOPIC\n       joist help COMMAND\n\nTopics:\n");
    for (Heading heading : Heading.values()) {
      text.append("  %-13s%s\n".formatted(heading.topic(), heading.text()));
    }
    return text + "\nCommands: " + String.join(", ", Commands.ALL) + "\n";
  }

  private static String topic(Heading heading) {
    Map<Heading, List<OptionSpec>> options = new EnumMap<>(Heading.class);
    CommandSpec whole = Commands.describe(heading.command(), options, Commands.Use.HELP);
    CommandSpec topic = Commands.command(heading.command(), heading.text());
    options.getOrDefault(heading, List.of()).forEach(topic::addOption);
    topic
        .usageMessage()
        .customSynopsis(whole.usageMessage().customSynopsis())
        .exitCodeListHeading("")
        .exitCodeList(Map.of())
        .footerHeading("%nExample:%n")
        .footer("  joist " + heading.example());
    if (topic.options().stream().anyMatch(OptionSpec::hidden)) {
      // The hidden options are the left and right forms, which the command's description explains.
      topic.usageMessage().description(whole.usageMessage().description());
    }
    return text(topic);
  }

  private static List<String> subjects() {
    return Settings.concat(Stream.of(Heading.values()).map(Heading::topic).toList(), Commands.ALL);
  }

  private static String text(CommandSpec command) {
    return new CommandLine(command).getUsageMessage(CommandLine.Help.Ansi.OFF);
  }
}
