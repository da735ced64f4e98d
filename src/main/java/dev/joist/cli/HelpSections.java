package dev.joist.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The headings under which help lists the options. */
final class HelpSections {
  /** Each heading, and then its options. The first has what most people need. */
  private static final List<String> SECTIONS =
      List.of(
          "Most used: on how output overwrite select normalize expect left-unmatched rejects report",
          "Job file: check set input",
          "Comparing: whole-rows ignore tolerance require-same",
          "Matching: left-on right-on as-of within between order-as time-zone first-match match-missing",
          "Reconciling: pair near sum",
          "Reading keys: extract null-value drop-missing date-format decimal-comma",
          "Checks: require-match unique min-rows max-output-rows max-rejects",
          "Files and formats: format sheet table range member partition-columns file-column union-columns",
          "Delimited text: dialect delimiter quote escape encoding no-header header columns pad",
          "Choosing rows and columns: where keep skip skip-after-header skip-footer comment field-count",
          "Output: right-unmatched indicator keep-right-keys keep-order fill output-format partition-by other-partitions output-delimiter output-header no-output-header output-null quote-empty excel",
          "Running (anything after -- goes to Beam): runner strategy quiet verbose temp-dir task-memory split-size max-record-size help");

  private HelpSections() {}

  /**
   * Adds the options to a command, each under its heading. A left or right form follows its option.
   */
  static void add(CommandSpec command, List<OptionSpec> options) {
    Map<String, OptionSpec> rest = new LinkedHashMap<>();
    options.forEach(option -> rest.put(option.longestName(), option));
    for (String section : SECTIONS) {
      String[] parts = section.split(": ", 2);
      ArgGroupSpec.Builder group =
          ArgGroupSpec.builder()
              .heading("%n" + parts[0] + ":%n")
              .validate(false)
              .exclusive(false)
              .order(options.size() - rest.size());
      for (String name : parts[1].split(" ", -1)) {
        for (String flag : List.of("--" + name, "--left-" + name, "--right-" + name)) {
          OptionSpec option =
              flag.equals("--" + name) || !name.equals("on") ? rest.remove(flag) : null;
          if (option != null) {
            group.addArg(option.toBuilder().order(options.size() - rest.size()).build());
          }
        }
      }
      if (!group.args().isEmpty()) {
        command.addArgGroup(group.build());
      }
    }
    if (!rest.isEmpty()) {
      throw new IllegalStateException("No heading has " + rest.keySet());
    }
  }
}
