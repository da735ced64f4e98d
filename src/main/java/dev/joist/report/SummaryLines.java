package dev.joist.report;

import static java.util.Objects.requireNonNull;

import dev.joist.report.SummarySheet.Cell;
import dev.joist.report.SummarySheet.Line;
import dev.joist.report.SummarySheet.Style;
import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words and figures of a workbook's summary. */
final class SummaryLines {
  private final Report report;
  private final Map<String, SummarySheet.InputFacts> facts;
  private final List<String> sheets;
  private final JoinReport listed;
  private final List<Line> lines = new ArrayList<>();

  SummaryLines(
      Report report, int number, Map<String, SummarySheet.InputFacts> facts, List<String> sheets) {
    this.report = report;
    this.facts = facts;
    this.sheets = sheets;
    listed = report.joins().get(number);
  }

  SummarySheet sheet() {
    DiffReport diff = report.diff();
    text(
        Style.TITLE,
        (diff == null ? "Reconciliation of " : "Comparison of ")
            + label(listed.left())
            + " with "
            + label(listed.right()));
    text(
        Style.PLAIN, diff == null ? Conclusion.of(listed, this::label) : Conclusion.of(diff) + ".");
    report.joins().stream()
        .filter(join -> !join.equals(listed) && (join.reconciles() || join.left().unmatched() > 0))
        .forEach(
            join ->
                text(
                    Style.PLAIN,
                    "In another step, whose rows are not listed here: "
                        + Conclusion.of(join, this::label)));
    long rejected = Conclusion.rejected(report);
    if (rejected > 0) {
      text(
          Style.PLAIN,
          "But "
              + Phrases.count(rejected, "row")
              + " could not be read, and took no part in any count or total.");
    }
    report
        .failures()
        .forEach(
            failure ->
                text(
                    Style.PLAIN,
                    "A check failed. "
                        + withoutOptions(
                            failure.replaceFirst("^--\\S+ failed: ", "It found that "))));
    text(
        Style.PLAIN,
        "Made by Joist on "
            + JsonReport.started(report.started()).replace("T", " at ").replace("Z", " UTC."));
    inputs();
    for (JoinReport join : report.joins()) {
      rules(join);
      if (diff != null && join.equals(listed)) {
        differences(diff);
      } else {
        counts(join);
      }
      totals(join, diff != null && join.equals(listed));
    }
    notes();
    lines.add(new Line(Style.PLAIN, List.of()));
    for (String role : List.of("Prepared by", "Approved by")) {
      add(Style.SIGNATURE, Cell.of(role), Cell.of(""), Cell.of(""), Cell.of("Date"));
    }
    return new SummarySheet(lines);
  }

  private String label(SideReport side) {
    return label(side.name());
  }

  private String label(String name) {
    return Page.label(report, name);
  }

  private void add(Style style, Cell... cells) {
    lines.add(new Line(style, List.of(cells)));
  }

  private void text(Style style, String... texts) {
    add(style, Stream.of(texts).map(Cell::of).toArray(Cell[]::new));
  }

  private void heading(String... texts) {
    lines.add(new Line(Style.PLAIN, List.of()));
    text(Style.HEADING, texts);
  }

  private void inputs() {
    heading("Inputs", "Rows", "Rows left out", "Bytes");
    report
        .inputs()
        .forEach(
            (name, input) -> {
              SummarySheet.InputFacts own = requireNonNull(facts.get(name));
              add(
                  Style.PLAIN,
                  Cell.of(label(name)),
                  Cell.of(input.rows()),
                  Cell.of(input.rejected() + input.dropped() + input.filtered()),
                  Cell.of(own.bytes()));
              List<String> sentences =
                  new ArrayList<>(
                      List.of(
                          "Read from "
                              + input.paths().stream()
                                  .map(path -> path.replaceFirst("(^|/)[^/.][^/]*/\\.\\./", "$1"))
                                  .collect(Collectors.joining(", "))
                              + (input.files() == 1
                                  ? "."
                                  : ", which are " + input.files() + " files.")));
              sentences.addAll(own.steps());
              if (input.rejected() > 0) {
                sentences.add(
                    Phrases.count(input.rejected(), "row")
                        + " could not be read, and took no part.");
              }
              if (input.dropped() > 0) {
                sentences.add(
                    Phrases.count(input.dropped(), "row")
                        + " had nothing to be matched by, and took no part.");
              }
              text(Style.PLAIN, "", String.join(" ", sentences));
            });
    report.parameters().forEach((name, value) -> text(Style.PLAIN, "Parameter " + name, value));
  }

  private void rules(JoinReport join) {
    heading(
        report.joins().size() == 1
            ? "Rules"
            : "Rules for " + label(join.left()) + " and " + label(join.right()));
    if (join.passes().size() > 1) {
      text(
          Style.PLAIN,
          "The rules were applied in this order, each to the rows of "
              + label(join.left())
              + " that were still unmatched."
              + (join.usesRowsOnce()
                  ? " No row was used twice."
                  : " A row of " + label(join.right()) + " can match by more than one rule."));
    }
    for (int pass = 0; pass < join.rules().size(); pass++) {
      String words = join.rules().get(pass).words(label(join.left()), label(join.right()));
      if (join.passes().isEmpty()) {
        text(Style.PLAIN, words);
      } else {
        text(Style.PLAIN, (pass + 1) + ". " + join.passes().get(pass).name(), words);
      }
    }
  }

  private void counts(JoinReport join) {
    heading("Rows", label(join.left()), label(join.right()));
    for (Part part : Part.of(join)) {
      add(
          part == Part.ALL ? Style.TOTAL : Style.PLAIN,
          Cell.of(part.label(false)),
          Cell.of(part.of(join.left()).rows()),
          Cell.of(part.of(join.right()).rows()));
    }
    if (!join.passes().isEmpty()) {
      heading("Rows matched by each rule", label(join.left()), label(join.right()));
    }
    join.passes()
        .forEach(
            pass ->
                add(
                    Style.PLAIN,
                    Cell.of(pass.name()),
                    Cell.of(pass.leftMatched()),
                    Cell.of(pass.rightMatched())));
    LikeReport like = join.like();
    if (like != null) {
      heading("Rows compared by likeness", label(join.left()));
      LikeFindings.counts(like)
          .forEach(
              (kind, rows) ->
                  add(
                      Style.PLAIN,
                      Cell.of(Character.toUpperCase(kind.charAt(0)) + kind.substring(1)),
                      Cell.of(rows)));
    }
  }

  private void differences(DiffReport diff) {
    heading("Rows", "Number");
    add(Style.PLAIN, Cell.of("Same"), Cell.of(diff.same()));
    add(Style.PLAIN, Cell.of("Changed"), Cell.of(diff.changed()));
    add(Style.PLAIN, Cell.of("Added"), Cell.of(diff.added()));
    add(Style.PLAIN, Cell.of("Removed"), Cell.of(diff.removed()));
    if (!diff.columns().isEmpty()) {
      heading("Changed values", "Number");
      diff.columns()
          .forEach((column, values) -> add(Style.PLAIN, Cell.of(column), Cell.of(values)));
      add(
          Style.TOTAL,
          Cell.of("Total"),
          Cell.of(diff.columns().values().stream().mapToLong(Long::longValue).sum()));
    }
    if (!diff.columnsAdded().isEmpty()) {
      text(Style.PLAIN, "Columns added", String.join(", ", diff.columnsAdded()));
    }
    if (!diff.columnsRemoved().isEmpty()) {
      text(Style.PLAIN, "Columns removed", String.join(", ", diff.columnsRemoved()));
    }
  }

  private void totals(JoinReport join, boolean isDiff) {
    for (String name : join.left().sums().keySet()) {
      String counterpart = join.counterparts().get(name);
      if (counterpart == null) {
        totals(join, join.left(), name, isDiff);
        continue;
      }
      heading(
          "Totals",
          name + " of " + label(join.left()),
          counterpart + " of " + label(join.right()),
          "Difference");
      for (Part part : Part.of(join)) {
        BigDecimal left = part.total(join.left(), name);
        BigDecimal right = part.total(join.right(), counterpart);
        add(
            part == Part.ALL ? Style.TOTAL : Style.PLAIN,
            Cell.of(part.label(isDiff)),
            Cell.of(left),
            Cell.of(right),
            Cell.of(left.subtract(right)));
      }
    }
    join.right().sums().keySet().stream()
        .filter(name -> !join.counterparts().containsValue(name))
        .forEach(name -> totals(join, join.right(), name, isDiff));
  }

  private void totals(JoinReport join, SideReport side, String name, boolean isDiff) {
    heading("Totals", name + " of " + label(side));
    Part.of(join)
        .forEach(
            part ->
                add(
                    part == Part.ALL ? Style.TOTAL : Style.PLAIN,
                    Cell.of(part.label(isDiff)),
                    Cell.of(part.total(side, name))));
  }

  private void notes() {
    heading("Sheets");
    sheets.forEach(sheet -> text(Style.PLAIN, sheet, meaning(sheet)));
    List<String> notes = new ArrayList<>();
    for (SideReport side : List.of(listed.left(), listed.right())) {
      if (side.tooManyCandidates() > 0) {
        notes.add(
            "For "
                + Phrases.count(side.tooManyCandidates(), "open row")
                + " of "
                + label(side)
                + ", too many rows came into question to search for a set that adds up.");
      }
    }
    Page.ofResult(report.warnings()).stream()
        .map(SummaryLines::withoutOptions)
        .filter(note -> !note.isEmpty())
        .forEach(notes::add);
    if (!notes.isEmpty()) {
      heading("Noticed");
      notes.forEach(note -> text(Style.PLAIN, note));
    }
  }

  private String meaning(String sheet) {
    return switch (sheet) {
      case "Matched" -> matched();
      case "Open left" -> "The rows of " + label(listed.left()) + " for which nothing was found.";
      case "Open right" -> "The rows of " + label(listed.right()) + " for which nothing was found.";
      case "Unbalanced" ->
          "Rows that belong together, but whose totals differ. Each group's last line shows what is left over.";
      case "Review", "Review of names" ->
          sheet.equals("Review")
                  && listed.left().ambiguous().rows() + listed.right().ambiguous().rows() > 0
              ? "Rows that add up, but in more than one way, or so that chance could be the cause. A person must decide."
              : "Values among the open rows that resemble a row of "
                  + label(listed.right())
                  + ", but not surely enough. A person must decide.";
      case "Changed" ->
          "A line for each value that differs, from "
              + label(listed.left())
              + " (old) to "
              + label(listed.right())
              + " (new).";
      case "Added" -> "The rows that only " + label(listed.right()) + " has.";
      default -> "The rows that only " + label(listed.left()) + " has.";
    };
  }

  private String matched() {
    boolean repeats =
        listed.left().multiple() + listed.right().multiple() > 0
            && listed.left().sums().size()
                    + listed.right().sums().size()
                    + (listed.formsGroups() ? 1 : 0)
                > 0;
    return "A line for each match."
        + (repeats
            ? " A row that stands on several lines shows its amounts only on the first, so that their columns add up."
            : "")
        + (listed.rules().stream().allMatch(Rule::listsEveryMatch)
            ? ""
            : " Where a row of "
                + label(listed.left())
                + " matched several, it has one line, and they all count as matched.");
  }

  /** Returns a message without its sentences of advice, which are for whoever runs the command. */
  private static String withoutOptions(String message) {
    return Stream.of(message.split("(?<=\\.) (?=[A-Z]|joist |--)"))
        .filter(sentence -> !sentence.matches("(?s).*((^|\\s)--[a-z]|joist ).*"))
        .collect(Collectors.joining(" "));
  }
}
