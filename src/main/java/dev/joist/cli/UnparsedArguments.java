package dev.joist.cli;

import dev.joist.driver.FailureReports;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.words.DatabaseUrls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds what can be known of a request before it is parsed, or if it is too wrong for that. */
final class UnparsedArguments {
  private static final Set<String> OUTPUTS =
      Set.of("-o", "--output", "--rejects", "--left-unmatched", "--right-unmatched", "--changes");

  private UnparsedArguments() {}

  /**
   * Reads a command's arguments without judging them. Any word that is not known to be an option's
   * value is taken for a path.
   */
  static Flags read(List<String> arguments) {
    String command = arguments.isEmpty() ? "" : arguments.get(0);
    Map<String, Setting.Form> forms = SimpleArguments.forms(command);
    Map<String, List<String>> values = new HashMap<>();
    List<String> paths = new ArrayList<>();
    for (Iterator<String> words = arguments.stream().skip(1).iterator(); words.hasNext(); ) {
      String word = words.next();
      String[] parts = word.split("=", 2);
      boolean takesValue =
          Set.of("-o", "--set", "--input").contains(parts[0])
              || forms.getOrDefault(parts[0], Setting.Form.FLAG) != Setting.Form.FLAG;
      if (takesValue && (parts.length == 2 || words.hasNext())) {
        values
            .computeIfAbsent(parts[0], absent -> new ArrayList<>())
            .add(parts.length == 2 ? parts[1] : words.next());
      } else if (!word.startsWith("--") && !word.isEmpty()) {
        paths.add(word);
      }
    }
    return new Flags(paths, values);
  }

  /**
   * Returns the reports that the arguments name. Any path might be an input, so none of those is
   * overwritten.
   */
  static FailureReports reports(List<String> arguments) {
    Flags flags = read(arguments);
    List<String> paths =
        flags.paths().stream().filter(path -> !DatabaseUrls.holdsPassword(path)).toList();
    Map<String, List<String>> values = flags.values();
    List<String> reports = values.getOrDefault("--report", List.of());
    if (reports.isEmpty() && !paths.isEmpty() && arguments.get(0).equals(Commands.RUN)) {
      reports = JobFile.reports(paths.get(0), values.getOrDefault("--set", List.of()));
    }
    return new FailureReports(
        reports.stream().filter(UnparsedArguments::isReportName).toList(),
        false,
        List.of(Input.of("any").withPaths(paths)),
        OUTPUTS.stream().flatMap(flag -> values.getOrDefault(flag, List.of()).stream()).toList());
  }

  private static boolean isReportName(String path) {
    try {
      return !Job.from(Input.of("any")).withReports(List.of(path)).reports().isEmpty();
    } catch (InvalidJobException otherEnding) {
      return false;
    }
  }
}
