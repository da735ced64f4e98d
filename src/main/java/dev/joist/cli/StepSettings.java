package dev.joist.cli;

import static dev.joist.cli.Setting.PATH;
import static dev.joist.cli.Setting.flag;
import static dev.joist.cli.Setting.items;
import static dev.joist.cli.Setting.repeated;
import static dev.joist.cli.Setting.value;
import static dev.joist.cli.Settings.concat;

import dev.joist.job.EmptyCells;
import dev.joist.job.How;
import dev.joist.job.Normalization;
import dev.joist.job.OrderAs;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import java.util.List;
import java.util.Set;

/** The options of each kind of step. The others are among the {@link Settings}. */
final class StepSettings {
  static final Setting<Step> STRATEGY =
      Setting.<Step>value(
              Heading.RUNNING,
              "strategy",
              "NAME",
              "auto (default), broadcast, shuffle or cogroup. Rows and counts are the same.",
              (step, word) -> step.withStrategy(Values.constant(Strategy.class, word)))
          .oneOf(Values.words(Strategy.values()));

  private static final List<Setting<Step>> EXACT =
      List.of(
          items(
              Heading.MOST_USED,
              "on",
              "KEY",
              "Key columns, with commas between: NAME, or LEFT=RIGHT.",
              Values::on),
          repeated(
              Heading.MATCHING,
              "left-on",
              "NAME",
              "A left key column, taken literally. Repeatable.",
              (step, names) -> step.withLeftOn(concat(step.leftOn(), names))),
          repeated(
              Heading.MATCHING,
              "right-on",
              "NAME",
              "A right key column, taken literally. Repeatable.",
              (step, names) -> step.withRightOn(concat(step.rightOn(), names))),
          value(
              Heading.MATCHING,
              "as-of",
              "CONDITION",
              "Match the nearest right row with 'LEFT>=RIGHT', or >, <=, <, or ~ for either side.",
              Step::withAsOf),
          value(
              Heading.MATCHING,
              "within",
              "DISTANCE",
              "Only if that row is so near: a number, or such as 500ms, 90s, 5m, 2h or 31d.",
              Step::withWithin),
          value(
              Heading.MATCHING,
              "between",
              "CONDITION",
              "Match every range that holds a value: 'VALUE=FROM..TO', ..< without the end, or 'IP=NETWORK'.",
              Step::withBetween),
          value(
              Heading.MATCHING,
              "overlap",
              "CONDITION",
              "Match ranges that share a point: 'START..END=FROM..TO', with ..< for one without its end.",
              Step::withOverlap),
          repeated(
              Heading.MATCHING,
              "and",
              "EXPR",
              "Match only pairs for which it is true, such as 'qty >= right.least'. Repeatable.",
              Step::withAnd),
          repeated(
              Heading.MATCHING,
              "prefer",
              "EXPR [desc]",
              "A left row takes only its first match in this order, such as 'updated desc, id'.",
              Step::withPrefer),
          repeated(
              Heading.COMPUTING,
              "aggregate",
              "'NAME = EXPR'",
              "Write each left row once, with count, sum, avg, min, max or string_agg over its matches. Repeatable.",
              Step::withAggregate),
          Setting.<Step>value(
                  Heading.MATCHING,
                  "order-as",
                  "HOW",
                  "Compare those by value (default) or as text.",
                  (step, word) -> step.withOrderAs(Values.constant(OrderAs.class, word)))
              .oneOf(Values.words(OrderAs.values())),
          Setting.<Step>value(
                  Heading.MOST_USED,
                  "how",
                  "KIND",
                  "left (default), inner, right, full, semi, anti or cross.",
                  (step, word) -> step.withHow(Values.constant(How.class, word)))
              .oneOf(Values.words(How.values())),
          items(
                  Heading.MOST_USED,
                  "normalize",
                  "LIST",
                  "Overlook any of trim, case, unicode, invisible, accents, punctuation, company, number and amount. NAME=amount is for one column.",
                  Values::normalize)
              .oneOf(Values.words(Normalization.values())),
          value(
              Heading.MATCHING,
              "time-zone",
              "ZONE",
              "Where times with no zone are, if they are compared with instants.",
              (step, name) -> step.withTimeZone(Values.zone(name))),
          flag(
              Heading.RECONCILING,
              "pair",
              "Use each row once: a key's nth left row takes its nth right row.",
              Step::withPair),
          repeated(
              Heading.RECONCILING,
              "near",
              "CONDITION",
              "Match only rows so near: NAME:0.02, or LEFT=RIGHT:3d. With --pair, the closest first. Repeatable.",
              Step::withNear),
          repeated(
              Heading.RECONCILING,
              "else",
              "KEY",
              "A further pass on this key, over the left rows that are still unmatched. Repeatable.",
              Step::withElse),
          value(
              Heading.RECONCILING,
              "settle",
              "AMOUNTS",
              "Linked rows match only if their group's totals agree: PAID=TOTAL, or PAID=TOTAL:0.02.",
              Step::withSettle),
          value(
              Heading.RECONCILING,
              "combine",
              "AMOUNTS",
              "With no reference, match a row with several that add up to it, if that is no chance: PAID=TOTAL[:0.02].",
              Step::withCombine),
          value(
              Heading.RECONCILING,
              "max-parts",
              "N",
              "The most rows that --combine adds up. Default: 4.",
              (step, text) ->
                  step.withMaxParts((int) Math.min(Integer.MAX_VALUE, Values.count(text)))),
          items(
              Heading.RECONCILING,
              "sum",
              "NAMES",
              "Exact totals of matched and unmatched rows: NAME, LEFT=RIGHT, or LEFT= or =RIGHT for one side.",
              Step::withSum),
          flag(
              Heading.MATCHING,
              "match-missing",
              "Missing key parts match each other.",
              Step::withMatchMissing),
          flag(
              Heading.MATCHING,
              "first-match",
              "A left row takes only its first match.",
              Step::withFirstMatch),
          flag(
              Heading.OUTPUT,
              "keep-right-keys",
              "Keep the right's key columns too.",
              Step::withKeepRightKeys),
          value(
              Heading.OUTPUT,
              "indicator",
              "NAME",
              "Add a column: both, left_only or right_only.",
              Step::withIndicator),
          STRATEGY,
          Setting.<Step>value(
                  Heading.MOST_USED,
                  "expect",
                  "SHAPE",
                  "Fail unless the join is m:1, 1:m or 1:1.",
                  (step, word) -> step.withExpect(Values.cardinality(word)))
              .oneOf(List.of("m:1", "1:m", "1:1", "m:m")),
          items(
                  Heading.CHECKS,
                  "require-match",
                  "SIDE",
                  "Fail unless every row of left, right or both has a match, or a share: left:98%.",
                  Values::requireMatch)
              .oneOf(Values.SIDES),
          Setting.<Step>items(
                  Heading.CHECKS,
                  "unique",
                  "SIDE",
                  "Fail if a key repeats in left, right or both.",
                  (step, words) -> step.withUnique(Values.sides(words)))
              .oneOf(Values.SIDES),
          value(
              Heading.CHECKS,
              "max-output-rows",
              "N",
              "Fail, before writing them, if there are more rows.",
              (step, text) -> step.withMaxOutputRows(Values.count(text))),
          value(
              Heading.MOST_USED,
              "left-unmatched",
              PATH,
              "Write the left's unmatched rows here.",
              (step, path) -> step.withUnmatched(Side.LEFT, path)),
          value(
              Heading.OUTPUT,
              "right-unmatched",
              PATH,
              "Write the right's unmatched rows here.",
              (step, path) -> step.withUnmatched(Side.RIGHT, path)));

  static final List<Setting<Step>> JOIN =
      concat(EXACT, concat(LikeSettings.OF_PASS, LikeSettings.OF_JOIN));

  private static final Set<String> OF_PASS =
      Set.of(
          "on",
          "left-on",
          "right-on",
          "as-of",
          "within",
          "between",
          "overlap",
          "and",
          "prefer",
          "order-as",
          "normalize",
          "time-zone",
          "pair",
          "near",
          "settle",
          "combine",
          "max-parts",
          "match-missing",
          "first-match");

  /** The rules that each pass of a job file may have of its own. */
  static final List<Setting<Step>> PASS =
      concat(
          EXACT.stream().filter(setting -> OF_PASS.contains(setting.name())).toList(),
          LikeSettings.OF_PASS);

  private static final Set<String> NOT_OF_DIFF =
      Set.of(
          "as-of",
          "within",
          "between",
          "overlap",
          "and",
          "prefer",
          "aggregate",
          "order-as",
          "how",
          "near",
          "else",
          "settle",
          "combine",
          "max-parts",
          "first-match",
          "keep-right-keys",
          "indicator");

  static final List<Setting<Step>> DIFF =
      concat(
          EXACT.stream().filter(setting -> !NOT_OF_DIFF.contains(setting.name())).toList(),
          List.of(
              flag(
                  Heading.COMPARING,
                  "whole-rows",
                  "Write whole rows: added, removed, before and after.",
                  Step::withWholeRows),
              items(
                  Heading.COMPARING,
                  "ignore",
                  "NAMES",
                  "Do not compare these columns.",
                  Step::withIgnore),
              repeated(
                  Heading.COMPARING,
                  "tolerance",
                  "NAME=DISTANCE",
                  "Values so close are the same: 0.01, 0.1% or 2s. With no name, in all columns. Repeatable.",
                  Values::tolerances),
              flag(
                  Heading.COMPARING,
                  "require-same",
                  "Fail on any difference, after writing them.",
                  Step::withRequireSame)));

  private static final Set<String> NOT_OF_APPLY =
      Set.of(
          "as-of",
          "within",
          "between",
          "overlap",
          "and",
          "prefer",
          "aggregate",
          "how",
          "pair",
          "near",
          "else",
          "settle",
          "combine",
          "max-parts",
          "first-match",
          "keep-right-keys",
          "indicator",
          "expect");

  static final List<Setting<Step>> APPLY =
      concat(
          EXACT.stream().filter(setting -> !NOT_OF_APPLY.contains(setting.name())).toList(),
          List.of(
              repeated(
                  Heading.APPLYING,
                  "prefer",
                  "EXPR [desc]",
                  "Of a key's changes, apply the first in this order, such as 'lsn desc'.",
                  Step::withPrefer),
              flag(
                  Heading.APPLYING,
                  "first-match",
                  "Of changes that tie, apply the first in the file.",
                  Step::withFirstMatch),
              value(
                  Heading.APPLYING,
                  "delete-when",
                  "EXPR",
                  "A change for which it is true deletes its row, such as \"op = 'd'\".",
                  Step::withDeleteWhen),
              Setting.<Step>value(
                      Heading.APPLYING,
                      "empty",
                      "WHAT",
                      "An empty cell means to keep or to clear the value. Default: stop where it would clear one.",
                      (step, word) -> step.withEmpty(Values.constant(EmptyCells.class, word)))
                  .oneOf(List.of("keep", "clear")),
              value(
                  Heading.APPLYING,
                  "changes",
                  PATH,
                  "Write what was done here, as a diff does.",
                  Step::withChanges)));

  private StepSettings() {}
}
