package dev.joist.cli;

import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The headings under which help lists the options, in order. */
enum Heading {
  MOST_USED("Most used", "basics", "join orders.csv customers.csv --on customer=id -o out.csv"),
  JOB_FILE("Job file", "jobs", "run pipelines/user-class.yaml --check"),
  COMPARING("Comparing", "comparing", "diff old.csv new.csv --on id --tolerance price=0.01"),
  APPLYING("Applying changes", "changes", "apply master.csv fixes.csv --on id --empty keep"),
  MATCHING("Matching", "matching", "join sales.csv prices.csv --on item --as-of 'day>=since'"),
  RECONCILING("Reconciling", "reconciling", "join bank.csv books.csv --on ref --pair --sum amount"),
  SIMILAR("Similar names and records", "similar", "join payees.csv suppliers.csv --like name"),
  KEYS("Reading keys", "keys", "join a.csv b.csv --on day --left-date-format dd/MM/yyyy"),
  COMPUTING(
      "Types and expressions", "expressions", "join a.csv b.csv --on id --add 'total=qty*price'"),
  CHECKS("Checks", "checks", "join a.csv b.csv --on id --unique right --require-match left"),
  FILES("Files and formats", "files", "join book.xlsx b.csv --on id --left-sheet Orders"),
  DELIMITED("Delimited text", "text", "join a.txt b.csv --on id --left-delimiter tab"),
  CHOOSING("Choosing rows and columns", "choosing", "join a.csv b.csv --on id --right-keep name"),
  OUTPUT("Output", "output", "join a.csv b.csv --on id --indicator found --output-format jsonl"),
  RUNNING(
      "Running (anything after -- goes to Beam)",
      "running",
      "join a.csv b.csv --on id --strategy shuffle");

  private final String text;
  private final String topic;
  private final String example;

  Heading(String text, String topic, String example) {
    this.text = text;
    this.topic = topic;
    this.example = example;
  }

  String text() {
    return text;
  }

  /** Returns the word for it after {@code joist help}. */
  String topic() {
    return topic;
  }

  /** Returns the arguments of a command that uses its options. */
  String example() {
    return example;
  }

  /** Returns a command that has all its options. */
  String command() {
    return example.substring(0, example.indexOf(' '));
  }

  /** Adds each heading's options to a command, as a group that help shows under it. */
  static void addGroups(CommandSpec command, Map<Heading, List<OptionSpec>> options) {
    int place = 0;
    for (Map.Entry<Heading, List<OptionSpec>> section : options.entrySet()) {
      ArgGroupSpec.Builder group =
          ArgGroupSpec.builder()
              .heading("%n" + section.getKey().text + ":%n")
              .validate(false)
              .exclusive(false)
              .order(place);
      for (OptionSpec option : section.getValue()) {
        group.addArg(option.toBuilder().order(place++).build());
      }
      command.addArgGroup(group.build());
    }
  }
}
