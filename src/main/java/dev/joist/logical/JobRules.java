package dev.joist.logical;

import dev.joist.job.EmptyCells;
import dev.joist.job.How;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.Step;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.logical.match.Candidates;
import java.util.HashSet;
import java.util.Set;

/** Refuses a job whose options contradict each other, before any file is opened. */
final class JobRules {
  private JobRules() {}

  static void check(Job job) {
    refuseIf(
        job.steps().isEmpty() || job.steps().size() >= BinaryCellEncoder.MAX_INPUTS,
        "A job needs at least one join, and fewer than 32,767.");
    Set<String> names = new HashSet<>();
    for (Input input : job.inputs()) {
      refuseIf(
          !names.add(input.name()),
          "Input "
              + input.name()
              + " is used twice. To join it again, declare it under another name.");
    }
  }

  static void checkJoin(Step step, Candidates candidates) {
    String join = "The join with " + step.input().name();
    LikeOptions.checkPass(step);
    refuseIf(
        step.combine() != null
            && (candidates.distancesOfSets().isEmpty()
                || (step.leftOn().isEmpty() && step.near().isEmpty())),
        join
            + " has --combine, whose candidates --on or --near must limit, and no other kind of match. Give one of those two, such as --near Date:3d.");
    refuseIf(
        !step.unique().isEmpty() && step.leftOn().isEmpty() && !step.like().isEmpty(),
        join
            + " has --unique, which needs a key, and --like is none. Give --on too, or drop --unique.");
    boolean needsKey = candidates.compared().isEmpty() || !step.unique().isEmpty();
    refuseIf(
        (needsKey && step.leftOn().isEmpty()) || step.leftOn().size() != step.rightOn().size(),
        join
            + " needs a key: give --on, or as many --left-on as --right-on."
            + (step.namesNoMatch()
                ? " To find one, run joist check on the two inputs, with no key."
                : ""));
    refuseIf(
        step.firstMatch() && step.how() != How.LEFT && step.how() != How.INNER,
        join + " has --first-match, which needs --how left or inner. Drop one of them.");
    refuseIf(
        step.firstMatch() && step.pair(),
        join
            + " has --first-match, which lets rows share a match, and --pair, which does not. Drop one of them.");
    checkReduction(step, join);
    refuseApplyOptions(step);
    refuseIf(hasDiffOption(step), join + " has an option that only a diff takes. Use Job.diff.");
  }

  private static void checkReduction(Step step, String join) {
    boolean aggregates = !step.aggregate().isEmpty();
    if (!aggregates && step.prefer().isEmpty()) {
      return;
    }
    String has = join + " has " + (aggregates ? "--aggregate" : "--prefer");
    refuseIf(
        step.how() != How.LEFT && step.how() != How.INNER,
        has + ", which needs --how left or inner. Drop one of them.");
    refuseIf(
        step.pair(),
        has + ", which lets rows share a match, and --pair, which does not. Drop one of them.");
    refuseIf(
        aggregates && (step.firstMatch() || !step.prefer().isEmpty()),
        has
            + ", which takes all the matches, and "
            + (step.firstMatch() ? "--first-match" : "--prefer")
            + ", which takes one. Drop one of them.");
    refuseIf(
        aggregates && step.keepRightKeys(),
        has + ", which replaces the right's columns, and --keep-right-keys. Drop one of them.");
  }

  static void checkApply(Step step, Candidates candidates) {
    refuseIf(
        step.leftOn().isEmpty() || step.leftOn().size() != step.rightOn().size(),
        "Applying changes needs a key: give --on, or as many --left-on as --right-on.");
    refuseIf(
        isMoreThanFullJoin(step, candidates) || step.pair() || hasDiffOption(step),
        "Changes are applied on equal keys, and the result has the base's columns. Drop the options that say otherwise.");
  }

  private static boolean isMoreThanFullJoin(Step step, Candidates candidates) {
    return !candidates.compared().isEmpty()
        || !step.and().isEmpty()
        || !step.aggregate().isEmpty()
        || step.settle() != null
        || step.combine() != null
        || (step.how() != How.LEFT && step.how() != How.FULL)
        || step.keepRightKeys()
        || step.indicator() != null;
  }

  private static boolean hasDiffOption(Step step) {
    return step.wholeRows() || step.requireSame() || !step.ignore().isEmpty() || hasTolerance(step);
  }

  private static void refuseApplyOptions(Step step) {
    refuseIf(
        step.deleteWhen() != null || step.empty() != EmptyCells.REFUSE || step.changes() != null,
        "The step with "
            + step.input().name()
            + " has an option that is only for applying changes. Use Job.apply.");
  }

  static void checkDiff(Step step, Candidates candidates) {
    refuseApplyOptions(step);
    refuseIf(
        step.leftOn().size() != step.rightOn().size(),
        "A diff needs as many --left-on as --right-on.");
    refuseIf(
        isMoreThanFullJoin(step, candidates) || step.firstMatch() || !step.prefer().isEmpty(),
        "A diff is a full join on equal keys, with columns of its own. Drop the options that say otherwise.");
    refuseIf(
        step.leftOn().isEmpty() && hasTolerance(step),
        "--tolerance compares the values of rows that have one key. Name that key with --on.");
  }

  private static void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw new InvalidJobException(message);
    }
  }

  private static boolean hasTolerance(Step step) {
    return !step.tolerances().isEmpty() || !step.generalTolerances().isEmpty();
  }
}
