package dev.joist.cli;

import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The headings under which help lists the options, in order. */
enum Heading {
  MOST_USED("Most used"),
  JOB_FILE("Job file"),
  COMPARING("Comparing"),
  APPLYING("Applying changes"),
  MATCHING("Matching"),
  RECONCILING("Reconciling"),
  SIMILAR("Similar names and records"),
  KEYS("Reading keys"),
  COMPUTING("Types and expressions"),
  CHECKS("Checks"),
  FILES("Files and formats"),
  DELIMITED("Delimited text"),
  CHOOSING("Choosing rows and columns"),
  OUTPUT("Output"),
  RUNNING("Running (anything after -- goes to Beam)");

  private final String text;

  Heading(String text) {
    this.text = text;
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
