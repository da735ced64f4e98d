package dev.joist.logical;

import dev.joist.expr.syntax.AggregateCall;
import dev.joist.expr.syntax.Formula;
import dev.joist.expr.syntax.SortTerm;
import dev.joist.job.Job;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.logical.match.Candidates;
import dev.joist.logical.match.Similar;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One step of a job, or one pass of that, with its options read, before any input is opened.
 *
 * @param step its options
 * @param candidates the kind of match that they ask for
 * @param conditions those of {@code --and}
 * @param preference the order of {@code --prefer}
 * @param aggregates the columns of {@code --aggregate}
 * @param deletion the condition of {@code --delete-when}, if there is one
 * @param group what {@code --settle} or {@code --combine} asks for, if either is given
 * @param purpose what it does with its sides
 */
record JoinRequest(
    Step step,
    Candidates candidates,
    List<Formula> conditions,
    List<SortTerm> preference,
    List<AggregateCall> aggregates,
    List<Formula> deletion,
    Optional<GroupRequest> group,
    Job.Purpose purpose) {
  /** Reads a step, and refuses options that contradict each other. */
  static JoinRequest of(Step given, Job.Purpose purpose) {
    Candidates candidates = Candidates.of(given);
    if (purpose == Job.Purpose.DIFF) {
      JobRules.checkDiff(given, candidates);
      return new JoinRequest(
          given.withMatchMissing(true).withPair(given.pair() || given.leftOn().isEmpty()),
          candidates,
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          Optional.empty(),
          purpose);
    }
    if (purpose == Job.Purpose.APPLY) {
      JobRules.checkApply(given, candidates);
    } else {
      JobRules.checkJoin(given, candidates);
    }
    return new JoinRequest(
        given,
        candidates,
        given.and().stream().map(text -> Formula.condition("--and", text)).toList(),
        given.prefer().stream().flatMap(text -> SortTerm.parse("--prefer", text).stream()).toList(),
        given.aggregate().stream().map(AggregateCall::parse).toList(),
        Stream.ofNullable(given.deleteWhen())
            .map(text -> Formula.condition("--delete-when", text))
            .toList(),
        GroupRequest.of(given),
        purpose);
  }

  boolean isDiff() {
    return purpose == Job.Purpose.DIFF;
  }

  /** Returns all its expressions. */
  List<Formula> formulas() {
    return Stream.of(
            conditions.stream(),
            deletion.stream(),
            preference.stream().map(SortTerm::value),
            aggregates.stream().map(AggregateCall::argument))
        .flatMap(some -> some)
        .toList();
  }

  Selection selection() {
    if (group.isPresent()) {
      return new Selection.Grouped();
    }
    if (step.pair() || isDiff()) {
      return new Selection.OneToOne(/* uniqueKeys= */ !step.pair());
    }
    if (purpose == Job.Purpose.APPLY || !preference.isEmpty() || !aggregates.isEmpty()) {
      return new Selection.Reduced(/* ranks= */ aggregates.isEmpty());
    }
    if (candidates instanceof Similar) {
      return new Selection.Likeliest();
    }
    return step.firstMatch() ? new Selection.First() : new Selection.All();
  }

  /** Returns what finds the partners. Refuses a selection that the kind of match cannot make. */
  JoinAlgorithm algorithm() {
    return algorithm(group.isPresent() ? new Selection.All() : selection());
  }

  JoinAlgorithm algorithm(Selection selection) {
    return conditions.isEmpty() && !(selection instanceof Selection.Reduced)
        ? candidates.algorithm(selection)
        : candidates.pairwise(selection);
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
    return Stream.of(
            keyNames(side).stream(),
            comparedNames(side).stream(),
            group.stream().map(amounts -> amounts.name(side)))
        .flatMap(names -> names)
        .toList();
  }

  JoinSide side(Side side, Node from) {
    return JoinSide.of(from, keyNames(side));
  }
}
