package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class SimpleArgumentsTest {
  private static final List<String> WORDS =
      List.of(
          "a.csv", "k,v=w", "", "-", "-1", "true", "false", "@f", "\"q\"", "join", "--on=k", "--o");

  private final CommandLine picocli = Commands.of(List.of(Commands.JOIN), Commands.Use.PARSING);
  private final CommandLine join = picocli.getSubcommands().get(Commands.JOIN);

  private Flags byPicocli(List<String> words) {
    List<String> all = new ArrayList<>(words);
    all.add(0, Commands.JOIN);
    return Flags.of(picocli.parseArgs(all.toArray(String[]::new)).subcommand());
  }

  @Test
  void everyOptionButHelpIsReadAsPicocliReadsIt() {
    for (OptionSpec option : join.getCommandSpec().options()) {
      for (String name : option.names()) {
        List<String> words =
            option.typeInfo().isBoolean() ? List.of("a", name, "b") : List.of("a", name, "x", "b");
        assertEquals(
            option.usageHelp() ? Optional.empty() : Optional.of(byPicocli(words)),
            SimpleArguments.read("join", words));
      }
    }
  }

  @Test
  void whateverItReadsPicocliReadsAlike() {
    List<String> flags =
        List.of("--on", "-o", "--output", "--quiet", "--left-no-header", "--report");
    Random random = new Random(1);
    int read = 0;
    for (int line = 0; line < 10_000; line++) {
      List<String> words = new ArrayList<>();
      for (int count = random.nextInt(8); count > 0; count--) {
        List<String> from = random.nextInt(3) == 0 ? flags : WORDS;
        words.add(from.get(random.nextInt(from.size())));
      }
      Optional<Flags> plain = SimpleArguments.read("join", words);
      if (plain.isPresent()) {
        assertEquals(byPicocli(words), plain.get(), words.toString());
        read++;
      }
    }
    assertTrue(read > 500, "Only " + read + " lines had the usual form");
  }
}
