package dev.joist.logical;

import dev.joist.expr.syntax.Formula;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.logical.match.Candidates;
import java.util.List;
import java.util.stream.Stream;

/**
 * One step of a job, with its options read, before any input is opened.
 *
 * @param step its options
 * @param candidates the kind of match that they ask for
 * @param conditions those of {@code --and}
 * @param isDiff whether it compares its sides
 */
record JoinRequest(Step step, Candidates candidates, List<Formula> conditions, boolean isDiff) {
  /** Reads a step, and refuses options that contradict each other. */
  static JoinRequest of(Step given, boolean isDiff) {
    Candidates candidates = Candidates.of(given);
    if (isDiff) {
      JobRules.checkDiff(given, candidates);
      return new JoinRequest(
          given.withMatchMissing(true).withPair(given.pair() || given.leftOn().isEmpty()),
          candidates,
          List.of(),
          true);
    }
    JobRules.checkJoin(given, candidates);
    return new JoinRequest(
        given,
        candidates,
        given.and().stream().map(text -> Formula.condition("--and", text)).toList(),
        false);
  }

  Selection selection() {
    if (step.pair() || isDiff) {
      return new Selection.OneToOne(/* uniqueKeys= */ !step.pair());
    }
    return step.firstMatch() ? new Selection.First() : new Selection.All();
  }

  /** Returns what finds the partners. Refuses a selection that the kind of match cannot make. */
  JoinAlgorithm algorithm() {
    return conditions.isEmpty()
        ? candidates.algorithm(selection())
        : candidates.pairwise(selection());
  }

  private List<String> keyNames(Side side) {
    return side == Side.LEFT ? step.leftOn() : step.rightOn();
  }

  private List<String> comparedNames(Side side) {
    return candidates.compared().stream()
        .flatMap(columns -> columns.side(side).names().stream())
        .toList();
  }

  /**
   * Returns the names of the columns that a side is matched on: its keys, and those that are
   * compared.
   */
  List<String> matchedNames(Side side) {
    return Stream.concat(keyNames(side).stream(), comparedNames(side).stream()).toList();
  }

  JoinSide side(Side side, Node from) {
    return JoinSide.of(from, keyNames(side));
  }
}
