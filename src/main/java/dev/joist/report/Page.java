package dev.joist.report;

import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The words and figures of the HTML page, as {@code page.mustache} names them.
 *
 * @param tone the style of the verdict: {@code good}, {@code doubtful} or {@code failed}
 * @param lead the sentences under the headline
 * @param command empty if there was none
 */
record Page(
    String tone,
    String badge,
    String headline,
    List<String> lead,
    List<Sentence> failures,
    List<Sentence> warnings,
    List<JoinSection> joins,
    @Nullable DiffSection diff,
    List<InputRow> inputs,
    List<Remarks> remarks,
    String command,
    List<String> parameters,
    String started,
    String seconds) {

  /** One line of the table of inputs. */
  record InputRow(
      String name,
      String paths,
      String files,
      String rows,
      String rejected,
      String dropped,
      String filtered,
      String skipped,
      String blank) {}

  /** A list under the table of inputs. */
  record Remarks(String heading, List<String> lines) {}

  static Page of(Report report) {
    DiffReport diff = report.diff();

    UnaryOperator<String> label = name -> label(report, name);
    List<JoinSection> joins =
        IntStream.range(0, joinsBeforeDiff(report).size())
            .mapToObj(i -> JoinSection.of(report, i))
            .toList();
    List<InputRow> inputs = new ArrayList<>();
    List<Remarks> remarks = new ArrayList<>();
    report
        .inputs()
        .forEach(
            (name, input) -> {
              inputs.add(row(name, input));
              remarks.addAll(remarks(label(report, name), input));
            });
    if (!Findings.ofResult(report).isEmpty()) {
      remarks.add(new Remarks("Noticed in the result", visible(Findings.ofResult(report))));
    }
    boolean failed = report.status() == Report.Status.CHECK_FAILED;
    List<String> warnings = ofResult(report.warnings());
    String doubt = doubt(report, warnings.size());
    return new Page(
        failed ? "failed" : doubt.isEmpty() ? "good" : "doubtful",
        failed ? "Check failed" : doubt.isEmpty() ? "No warnings" : doubt,
        failed && !report.written()
            ? "A check failed, and no result was written"
            : headline(report),
        lead(report),
        report.failures().stream().map(Sentence::of).toList(),
        warnings.stream().map(Sentence::of).toList(),
        joins,
        diff == null ? null : DiffSection.of(last(report), diff, label),
        inputs,
        remarks,
        command(report.command()),
        report.parameters().entrySet().stream()
            .map(parameter -> Phrases.visible(parameter.getKey() + "=" + parameter.getValue()))
            .toList(),
        JsonReport.started(report.started()),
        String.format(Locale.ROOT, "%.1f", report.seconds()));
  }

  /** Returns why the verdict is not green, or nothing. */
  private static String doubt(Report report, int warnings) {
    List<JoinReport> reconciled =
        report.apply() != null
            ? List.of()
            : joinsBeforeDiff(report).stream().filter(JoinReport::reconciles).toList();
    return warnings > 0
        ? Phrases.count(warnings, "warning")
        : reconciled.stream().anyMatch(join -> Conclusion.unmatched(join) > 0)
            ? "Rows are open"
            : reconciled.stream().anyMatch(join -> !Conclusion.differences(join).isEmpty())
                ? "Totals differ"
                : !reconciled.isEmpty() && Conclusion.rejected(report) > 0
                    ? "Rows were set aside"
                    : "";
  }

  /** Returns the warnings that are about the result, and not about how it was computed. */
  static List<String> ofResult(List<String> warnings) {
    return warnings.stream().filter(warning -> !warning.contains("--strategy")).toList();
  }

  /**
   * Returns a command as the page shows it. The strategy changes no row, and means nothing to its
   * reader.
   */
  static String command(@Nullable String given) {
    return given == null
        ? ""
        : Phrases.visible(given)
            .replaceAll(" --strategy[ =](?i:auto|broadcast|shuffle|cogroup)(?= |$)", "");
  }

  /**
   * What a reader who did not run the command would call a side. The inputs of {@code joist join}
   * are named left and right, which says less than their paths.
   */
  static String label(Report report, String name) {
    InputReport input = report.inputs().get(name);
    if (input == null || input.paths().size() != 1 || !List.of("left", "right").contains(name)) {
      return Phrases.visible(name);
    }
    String file = fileName(input.paths().get(0));
    long namesakes =
        report.inputs().values().stream()
            .flatMap(other -> other.paths().stream())
            .filter(path -> fileName(path).equals(file))
            .count();
    return namesakes == 1 && file.matches("[^*?]+\\.\\w+") ? Phrases.visible(file) : name;
  }

  private static JoinReport last(Report report) {
    return report.joins().get(report.joins().size() - 1);
  }

  /** A diff is reported as the job's last join. */
  private static List<JoinReport> joinsBeforeDiff(Report report) {
    return report.joins().subList(0, report.joins().size() - (report.diff() == null ? 0 : 1));
  }

  private static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  boolean hasParameters() {
    return !parameters.isEmpty();
  }

  private static String headline(Report report) {
    DiffReport diff = report.diff();
    JoinReport last = last(report);
    if (diff != null) {
      return Conclusion.of(diff);
    }
    ApplyReport apply = report.apply();
    if (apply != null) {
      return "%s inserted, %s updated, %s deleted"
          .formatted(
              Phrases.count(apply.inserted(), "row"),
              Phrases.number(apply.updated()),
              Phrases.number(apply.deleted()));
    }
    if (last.paired()) {
      long open = last.left().unmatched() + last.right().unmatched();
      return Phrases.count(last.left().matched(), "pair")
          + ", and "
          + (open == 0 ? "no open row" : Phrases.count(open, "open row"));
    }
    if (last.usesRowsOnce()) {
      long open = Conclusion.unmatched(last);
      return Phrases.count(last.left().matched() + last.right().matched(), "matched row")
          + ", and "
          + (open == 0 ? "none" : Phrases.number(open))
          + " unmatched";
    }
    return written(report);
  }

  private static String written(Report report) {
    String rows = Phrases.count(report.outputRows(), "row");
    if (!report.written()) {
      return (report.joins().size() == 1 ? "This join" : "These joins") + " would give " + rows;
    }
    String where = report.output().equals("-") ? "standard output" : report.output();
    return rows + " written to " + Phrases.visible(where);
  }

  private static List<String> lead(Report report) {
    List<String> lead = new ArrayList<>();
    for (JoinReport join : joinsBeforeDiff(report)) {
      long gain = Findings.worthTrying(join).stream().mapToLong(WouldMatch::rows).max().orElse(0);
      String more = " With keys normalized, " + Phrases.number(gain) + " more would.";
      lead.add(matches(report, join) + (gain > 0 ? more : ""));
      lead.addAll(Findings.ofOrder(join, name -> label(report, name)));
    }
    if (report.diff() != null) {
      JoinReport join = last(report);
      lead.add(
          "From %s, with %s, to %s, with %s."
              .formatted(
                  label(report, join.left().name()),
                  Phrases.count(join.left().rows(), "row"),
                  label(report, join.right().name()),
                  Phrases.count(join.right().rows(), "row")));
    }
    ApplyReport apply = report.apply();
    if (apply != null) {
      lead.add(Phrases.count(apply.unchanged(), "row") + " stayed unchanged.");
      apply.idleChanges().ifPresent(lead::add);
    }
    if (report.written()
        && (report.diff() != null || apply != null || last(report).usesRowsOnce())) {
      lead.add(written(report) + ".");
    }
    long rejected = Conclusion.rejected(report);
    if (rejected > 0) {
      lead.add(Phrases.count(rejected, "bad row") + " could not be read, and took no part.");
    }
    return lead;
  }

  private static String matches(Report report, JoinReport join) {
    SideReport left = join.left();
    return "%s of %s of %s (%s) found a match in %s."
        .formatted(
            Phrases.number(left.matched()),
            Phrases.count(left.rows(), "row"),
            label(report, left.name()),
            Phrases.percent(left.matched(), left.rows()),
            label(report, join.right().name()));
  }

  private static InputRow row(String name, InputReport input) {
    return new InputRow(
        Phrases.visible(name),
        Phrases.visible(String.join(", ", input.paths())),
        Phrases.number(input.files()),
        Phrases.number(input.rows()),
        Phrases.number(input.rejected()),
        Phrases.number(input.dropped()),
        Phrases.number(input.filtered()),
        Phrases.number(input.skipped()),
        Phrases.number(input.blank()));
  }

  private static List<Remarks> remarks(String label, InputReport input) {
    int shown = input.rejectExamples().size();
    String rejects =
        Phrases.count(input.rejected(), "bad row")
            + " of "
            + label
            + " set aside"
            + (shown < input.rejected() ? ": the first " + shown : "");
    return Stream.of(
            new Remarks(rejects, visible(input.rejectExamples())),
            new Remarks("Noticed in " + label, visible(input.notes())))
        .filter(remarks -> !remarks.lines().isEmpty())
        .toList();
  }

  private static List<String> visible(List<String> lines) {
    return lines.stream().map(Phrases::visible).toList();
  }
}
