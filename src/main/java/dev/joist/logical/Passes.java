package dev.joist.logical;

import dev.joist.job.How;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.Normalization;
import dev.joist.job.Pass;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.Spaces;
import dev.joist.logical.match.Similar;
import dev.joist.table.ColumnNames;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One step of a job, with the options of each of its passes read. Most steps have one.
 *
 * @param step its options
 * @param all what each pass asks for
 * @param names what {@code matched_by} calls each. There are none unless the step was given passes.
 */
record Passes(Step step, List<JoinRequest> all, List<String> names) {
  private static final int MAX_PASSES = 100;

  /** Reads a step, and refuses options that contradict each other. */
  static Passes of(Step step, Job.Purpose purpose) {
    List<Pass> passes = listed(step);
    if (passes.isEmpty()) {
      LikeOptions.check(step, List.of(step));
      JoinRequest only = JoinRequest.of(step, purpose);
      return new Passes(only.step(), List.of(only), List.of());
    }
    check(step, passes, purpose);
    LikeOptions.check(step, passes.stream().map(Pass::rules).toList());
    List<JoinRequest> all = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Pass pass : passes) {
      Step rules =
          pass.rules().withHow(step.how()).withUnique(all.isEmpty() ? step.unique() : Set.of());
      all.add(JoinRequest.of(withOwnCleaning(rules, passes), purpose));
      names.add(pass.name() != null ? pass.name() : RuleText.name(all.get(all.size() - 1)));
    }
    return new Passes(step, List.copyOf(all), List.copyOf(names));
  }

  private static List<Pass> listed(Step step) {
    if (step.elseKeys().isEmpty() && step.elseLike().isEmpty()) {
      return step.passes();
    }
    Step first = step.withElse(List.of()).withElseLike(List.of());
    if (!step.passes().isEmpty()) {
      throw refusal(step, "has both --else and passes. Make each --else a pass");
    }
    List<Pass> passes = new ArrayList<>(List.of(Pass.of(first)));
    Step others = first.withLeftOn(List.of()).withRightOn(List.of()).withLike(List.of());
    for (String key : step.elseKeys()) {
      Step rules = others;
      for (String part : key.split(",", -1)) {
        List<String> sides = Stream.of(part.split("=", -1)).map(Spaces::strip).toList();
        if (sides.size() > 2 || sides.contains("")) {
          throw new InvalidJobException(
              "--else "
                  + Phrases.quoted(key)
                  + " is no key. Give NAME or LEFT=RIGHT, with commas between several.");
        }
        rules = rules.on(sides.get(0), sides.get(sides.size() - 1));
      }
      passes.add(Pass.of(rules));
    }
    if (!step.elseLike().isEmpty()) {
      // These choose among the rows of one key, and a row has at most one partner by likeness.
      passes.add(
          Pass.of(others.withFirstMatch(false).withPrefer(List.of()).withLike(step.elseLike())));
    }
    return passes;
  }

  private static void check(Step step, List<Pass> passes, Job.Purpose purpose) {
    if (purpose != Job.Purpose.JOIN) {
      throw refusal(step, "has passes, which a diff or applying changes cannot have. Drop them");
    }
    if (passes.size() > MAX_PASSES) {
      throw refusal(step, "has more than the limit of " + MAX_PASSES + " passes. Drop some");
    }
    if (step.how() == How.CROSS) {
      throw refusal(
          step, "is a cross join, which leaves no row for another pass. Choose another --how");
    }
    if (!step.aggregate().isEmpty()
        || passes.stream().anyMatch(pass -> !pass.rules().aggregate().isEmpty())) {
      throw refusal(
          step,
          "has passes, which write the right's columns, and --aggregate, which replaces them. Drop one of them");
    }
    if (passes.stream()
        .anyMatch(pass -> !pass.rules().input().name().equals(step.input().name()))) {
      throw refusal(step, "has a pass with another input. Make that a join of its own");
    }
  }

  /**
   * {@code --normalize NAME=...} is for the passes whose key has that column. A name that none has
   * is refused later.
   */
  private static Step withOwnCleaning(Step rules, List<Pass> passes) {
    Map<String, Set<Normalization>> own = new LinkedHashMap<>(rules.columnNormalize());
    own.keySet()
        .removeIf(
            name ->
                !isKey(name, rules) && passes.stream().anyMatch(pass -> isKey(name, pass.rules())));
    return rules.withColumnNormalize(own);
  }

  private static boolean isKey(String name, Step rules) {
    return !ColumnNames.candidates(rules.leftOn(), name).isEmpty();
  }

  private static InvalidJobException refusal(Step step, String problem) {
    return new InvalidJobException("The join with " + step.input().name() + " " + problem + ".");
  }

  JoinRequest first() {
    return all.get(0);
  }

  boolean giveScores() {
    return all.stream().anyMatch(pass -> pass.candidates() instanceof Similar);
  }

  boolean formGroups() {
    return all.stream().anyMatch(pass -> pass.group().isPresent());
  }

  /** Returns the names of the columns that any pass matches a side on. */
  List<String> matchedNames(Side side) {
    return all.size() == 1
        ? first().matchedNames(side)
        : all.stream().flatMap(pass -> pass.matchedNames(side).stream()).distinct().toList();
  }

  /**
   * Returns the amounts of the first pass that forms groups, as {@code --sum} takes them, if any
   * does.
   */
  List<String> groupedAmounts() {
    return all.stream()
        .flatMap(pass -> pass.group().stream())
        .map(GroupRequest::columns)
        .limit(1)
        .toList();
  }
}
