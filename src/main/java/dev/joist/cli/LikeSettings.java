package dev.joist.cli;

import static dev.joist.cli.Setting.PATH;
import static dev.joist.cli.Setting.items;
import static dev.joist.cli.Setting.repeated;
import static dev.joist.cli.Setting.value;

import dev.joist.job.Step;
import java.util.List;

/** The options of a join by likeness. */
final class LikeSettings {
  /** Those that each pass of a job file may have of its own. */
  static final List<Setting<Step>> OF_PASS =
      List.of(
          items(
              Heading.SIMILAR,
              "like",
              "NAMES",
              "Take the right row that is most likely the same thing, by NAME or LEFT=RIGHT. Repeatable.",
              Step::withLike),
          value(
              Heading.SIMILAR,
              "min-score",
              "SCORE",
              "The least score that is accepted, above 0.5. Default: 0.9.",
              (step, text) -> step.withMinScore(Values.score(text))),
          items(
              Heading.SIMILAR,
              "must",
              "NAMES",
              "A pair that disagrees in such a column is not accepted. Repeatable.",
              Step::withMust));

  static final List<Setting<Step>> OF_JOIN =
      List.of(
          items(
              Heading.SIMILAR,
              "else-like",
              "NAMES",
              "A last pass by likeness, over the left rows that are still unmatched.",
              Step::withElseLike),
          value(
              Heading.SIMILAR,
              "score",
              "NAME",
              "The name of the column of scores. Default: score.",
              Step::withScore),
          value(
              Heading.SIMILAR,
              "review",
              PATH,
              "Write the doubtful pairs here, as CSV or a workbook, for a person to decide.",
              Step::withReview),
          repeated(
              Heading.SIMILAR,
              "decisions",
              PATH,
              "Apply the decisions in such a file: yes, next, no or none. Repeatable.",
              Step::withDecisions));

  private LikeSettings() {}
}
