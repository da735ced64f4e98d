package dev.joist.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.not;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class HelpTest {
  private final Shell shell = new Shell(Path.of("unused"));

  @Test
  void theShortHelpOfEachCommandFitsOneScreen() {
    for (String command : Commands.ALL) {
      Shell.Result help = shell.run(command + " -h");
      assertThat(command, help.lines().size(), lessThanOrEqualTo(40));
      assertThat(
          help.lines().stream().map(String::length).toList(), everyItem(lessThanOrEqualTo(100)));
      assertThat(help.out(), containsString("Examples:"));
      assertThat(shell.run("help " + command).out(), is(help.out()));
    }
  }

  @Test
  void everyOptionIsInATopicAndInCompletion() {
    String topics =
        Stream.of(Heading.values())
            .map(heading -> shell.run("help " + heading.topic()).out())
            .collect(Collectors.joining());
    String completion =
        AutoComplete.bash("joist", Commands.of(Commands.ALL, Commands.Use.COMPLETION));
    assertThat(completion, containsString("reconciling"));
    for (CommandLine command :
        Commands.of(Commands.ALL, Commands.Use.PARSING).getSubcommands().values()) {
      for (OptionSpec option : command.getCommandSpec().options()) {
        assertThat(completion, containsString(option.longestName()));
        if (!option.hidden() && !option.usageHelp()) {
          assertThat(topics, containsString(option.longestName()));
        }
      }
    }
  }

  @Test
  void eachTopicsExampleIsAValidRequest() {
    for (Heading heading : Heading.values()) {
      CommandLine commands = Commands.of(List.of(heading.command()), Commands.Use.PARSING);
      Flags flags =
          Flags.of(commands.parseArgs(heading.example().replace("'", "").split(" ")).subcommand());
      assertThat(Request.of(heading.command(), flags).job().steps(), not(empty()));
    }
  }

  @Test
  void anUnknownTopicNamesTheNearest() {
    Shell.Result result = shell.run("help matchng");
    assertThat(result.exit(), is(2));
    assertThat(result.err(), containsString("The nearest is matching."));
  }
}
