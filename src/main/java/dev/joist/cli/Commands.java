package dev.joist.cli;

import dev.joist.driver.ExitCodes;
import dev.joist.job.Input;
import dev.joist.job.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The commands as picocli sees them. */
final class Commands {
  static final String JOIN = "join";
  static final String CHECK = "check";
  static final String RUN = "run";
  static final String DIFF = "diff";
  static final String APPLY = "apply";
  static final String EXPLAIN = "explain";
  static final String INSPECT = "inspect";
  static final String HELP = "help";
  static final List<String> ALL = List.of(INSPECT, JOIN, CHECK, DIFF, APPLY, RUN, EXPLAIN);

  private static final String INPUT_PATHS =
      "A file, directory, glob, pipe, file:, hdfs: or s3: URI, or -.";

  private Commands() {}

  /** What a command is described for. */
  enum Use {
    PARSING,
    HELP,
    MAN_PAGES,
    COMPLETION;

    /** Returns whether the left and right forms of input options are listed too. */
    boolean listsEveryForm() {
      return this == MAN_PAGES || this == COMPLETION;
    }
  }

  /** The command, with only these subcommands, since each costs start-up time. */
  static CommandLine of(List<String> subcommands, Use use) {
    CommandSpec root = command("joist", "Joins files by key, on a laptop or a cluster.");
    root.addOption(help());
    root.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    root.versionProvider(
        () -> new String[] {"joist " + Resources.properties("version.properties").get("version")});
    root.usageMessage()
        .commandListHeading("%nCommands:%n")
        .footerHeading("%nExamples:%n")
        .footer(
            "  joist inspect orders.csv",
            "  joist check orders.csv customers.csv",
            "  joist join orders.csv customers.csv --on customer -o out.csv",
            "  joist check orders.csv customers.csv --on customer",
            "  joist diff old.csv new.csv --on id",
            "  joist apply master.csv corrections.csv --on id -o new.csv",
            "  joist run pipelines/user-class.yaml",
            "  joist join -h",
            "  joist help");
    for (String name : subcommands) {
      Map<Heading, List<OptionSpec>> options = new EnumMap<>(Heading.class);
      CommandSpec command = describe(name, options, use);
      under(Heading.RUNNING, options).add(help());
      if (use == Use.HELP || use == Use.MAN_PAGES) {
        Heading.addGroups(command, options);
      } else {
        options.values().forEach(section -> section.forEach(command::addOption));
      }
      root.addSubcommand(name, command);
    }
    if (subcommands.equals(ALL)) {
      root.addSubcommand(HELP, Help.command());
    }
    return new CommandLine(root)
        .setExpandAtFiles(false)
        .setPosixClusteredShortOptionsAllowed(false)
        .setOverwrittenOptionsAllowed(true);
  }

  /** Returns a command without its options, and puts those under their headings. */
  static CommandSpec describe(String name, Map<Heading, List<OptionSpec>> options, Use use) {
    return switch (name) {
      case RUN -> run(options);
      case INSPECT -> inspect(options);
      default -> twoInputs(name, options, use.listsEveryForm());
    };
  }

  private static List<OptionSpec> under(Heading heading, Map<Heading, List<OptionSpec>> options) {
    return options.computeIfAbsent(heading, absent -> new ArrayList<>());
  }

  private static OptionSpec help() {
    return OptionSpec.builder("-h", "--help")
        .usageHelp(true)
        .description("Show the usual options with -h, or all with --help.")
        .build();
  }

  static CommandSpec command(String name, String description) {
    CommandSpec command = CommandSpec.create().name(name);

    command
        .usageMessage()
        .header(description)
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .width(100)
        .longOptionsMaxWidth(28)
        .exitCodeListHeading("%nExit codes:%n")
        .exitCodeList(ExitCodes.meanings());
    return command;
  }

  private static CommandSpec twoInputs(
      String name, Map<Heading, List<OptionSpec>> options, boolean everyForm) {
    List<String> sides =
        name.equals(DIFF)
            ? List.of("OLD", "NEW")
            : name.equals(APPLY) ? List.of("BASE", "CHANGES") : List.of("LEFT", "RIGHT");
    CommandSpec command =
        command(
            name,
            switch (name) {
              case JOIN -> "Join two inputs.";
              case DIFF -> "Find the rows and values that differ between two inputs.";
              case APPLY -> "Write a table with changes applied: updates, inserts and deletes.";
              case EXPLAIN -> "Show how a join or a job file would be run, and why.";
              default ->
                  "Say what a join would do, and why rows would not match. With no key, find one.";
            });
    String synopsis = "joist " + name + " " + String.join(" ", sides) + " [OPTIONS]";
    command
        .usageMessage()
        .customSynopsis(
            name.equals(EXPLAIN)
                ? new String[] {
                  synopsis,
                  "       joist explain JOB [OPTIONS]",
                  "       joist explain diff OLD NEW [OPTIONS]"
                }
                : new String[] {synopsis});
    command.addPositional(path("0", sides.get(0), "1", INPUT_PATHS));
    command.addPositional(
        path(
            "1",
            sides.get(1),
            "1",
            sides.get(0).equals("LEFT")
                ? "Likewise."
                : "Likewise. "
                    + sides.get(0)
                    + " is the left, and "
                    + sides.get(1)
                    + " the right."));
    ofStep(name).forEach(setting -> add(options, "", setting, "", false));
    for (Setting<Input> setting : Settings.INPUT) {
      add(options, "", setting, " (*)", false);
      add(options, "left-", setting, " For the left input.", !everyForm);
      add(options, "right-", setting, " For the right input.", !everyForm);
    }
    for (Setting<Input> setting : Settings.ONE_INPUT) {
      add(options, "left-", setting, "", false);
      add(options, "right-", setting, "", false);
    }
    addShared(options);
    command
        .usageMessage()
        .description(
            "Options marked (*) are for both inputs. Each has a --left- and a --right- form, which win.")
        .footerHeading("%nExamples:%n")
        .footer(
            examples(name).stream()
                .map(example -> "  joist " + name + " " + example)
                .toArray(String[]::new));
    return command;
  }

  private static List<String> examples(String command) {
    return switch (command) {
      case DIFF ->
          List.of(
              "old.csv new.parquet --on id --ignore updated --tolerance price=0.01",
              "old.csv new.csv --whole-rows --require-same --report diff.html");
      case APPLY ->
          List.of(
              "master.csv corrections.csv --on id --empty keep --changes done.csv -o new.csv",
              "table.parquet log.jsonl --on id --prefer 'lsn desc' --delete-when \"op = 'd'\"");
      default ->
          List.of(
              "orders.csv customers.csv --on customer=id --expect m:1 -o out.csv",
              "a.csv b.tsv.gz --on year,code --how full --normalize trim,case",
              "parts/ - --on 1=k --left-no-header --report report.html");
    };
  }

  /** Returns the options of the one step of a command that takes two inputs. */
  static List<Setting<Step>> ofStep(String command) {
    return switch (command) {
      case DIFF -> StepSettings.DIFF;
      case APPLY -> StepSettings.APPLY;
      default -> StepSettings.JOIN;
    };
  }

  private static CommandSpec inspect(Map<Heading, List<OptionSpec>> options) {
    CommandSpec command =
        command(INSPECT, "Say what an input holds, and which columns could be a key.");
    command.addPositional(path("0", "INPUT", "1", INPUT_PATHS));
    Stream.of(Settings.INPUT, Settings.ONE_INPUT, Settings.INSPECTION, Settings.SESSION)
        .flatMap(List::stream)
        .forEach(setting -> add(options, "", setting, "", false));
    command
        .usageMessage()
        .customSynopsis("joist inspect INPUT [OPTIONS]")
        .footerHeading("%nExamples:%n")
        .footer(
            "  joist inspect orders.csv",
            "  joist inspect book.xlsx --sheet Orders --report orders.json");
    return command;
  }

  private static CommandSpec run(Map<Heading, List<OptionSpec>> options) {
    CommandSpec command = command(RUN, "Run a job file.");
    command.usageMessage().customSynopsis("joist run JOB [PATH...] [OPTIONS]");
    command.addPositional(path("0", "JOB", "1", "A YAML job file."));
    command.addPositional(
        path(
            "1..*",
            "PATH",
            "0..*",
            "IN... OUT. The INs replace the job's from. With -o or --check, or alone, every path is an IN."));
    under(Heading.JOB_FILE, options)
        .add(
            OptionSpec.builder("--check")
                .description("Say what the job would do; write no rows.")
                .build());
    under(Heading.JOB_FILE, options)
        .add(
            OptionSpec.builder("--set")
                .type(String.class)
                .paramLabel("NAME=VALUE")
                .description("Give one of the job's params. Repeatable.")
                .build());
    under(Heading.JOB_FILE, options)
        .add(
            OptionSpec.builder("--input")
                .type(String.class)
                .paramLabel("NAME=PATH")
                .description("Replace the files of one input. Repeatable.")
                .build());
    add(options, "", StepSettings.STRATEGY, " For every join.", false);
    addShared(options);
    command
        .usageMessage()
        .description("Options here win over those in the file.")
        .footerHeading("%nExamples:%n")
        .footer(
            "  joist run pipelines/user-class.yaml",
            "  joist run pipelines/user-class.yaml hdfs:///in hdfs:///out --runner spark");
    return command;
  }

  private static void addShared(Map<Heading, List<OptionSpec>> options) {
    Stream.of(Settings.OUTPUT, Settings.JOB, Settings.SESSION)
        .flatMap(List::stream)
        .forEach(setting -> add(options, "", setting, "", false));
  }

  private static PositionalParamSpec path(String index, String label, String arity, String help) {
    PositionalParamSpec.Builder path =
        PositionalParamSpec.builder()
            .index(index)
            .paramLabel(label)
            .arity(arity)
            .required(arity.equals("1"))
            .description(help);
    return (arity.equals("1")
            ? path.type(String.class)
            : path.type(List.class).auxiliaryTypes(String.class))
        .build();
  }

  private static void add(
      Map<Heading, List<OptionSpec>> options,
      String side,
      Setting<?> setting,
      String more,
      boolean hidden) {
    String flag = setting.flag(side);
    OptionSpec.Builder option =
        flag.equals("--output") ? OptionSpec.builder("-o", flag) : OptionSpec.builder(flag);
    option.description((setting.help() + more).replace("%", "%%")).hidden(hidden);
    if (setting.form() == Setting.Form.FLAG) {
      option.type(boolean.class);
    } else {
      option.type(String.class).paramLabel(setting.label());
    }
    if (!setting.choices().isEmpty()) {
      option.completionCandidates(setting.choices());
    }
    under(setting.heading(), options).add(option.build());
  }

  /** Turns the arguments of {@code explain} into those of the command that is to be explained. */
  static List<String> explained(List<String> arguments) {
    List<String> rest = arguments.subList(1, arguments.size());
    if (!rest.isEmpty() && List.of(JOIN, DIFF, APPLY, RUN).contains(rest.get(0))) {
      return rest;
    }
    List<String> paths =
        UnparsedArguments.read(arguments).paths().stream()
            .filter(word -> !word.equals("-h"))
            .toList();
    boolean isJob =
        paths.size() == 1 || (!paths.isEmpty() && paths.get(0).matches("(?is).*\\.ya?ml"));
    return isJob ? Settings.concat(List.of(RUN), rest) : arguments;
  }
}
