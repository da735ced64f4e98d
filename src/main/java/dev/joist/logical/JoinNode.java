package dev.joist.logical;

import static java.util.Objects.requireNonNull;

import dev.joist.compute.PairProgram;
import dev.joist.compute.reduce.ReductionProgram;
import dev.joist.job.Side;
import dev.joist.job.Strategy;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.settle.Grouping;
import dev.joist.logical.match.Candidates;
import dev.joist.logical.match.Similar;
import dev.joist.output.ReviewFiles;
import dev.joist.report.Condition;
import dev.joist.report.Rule;
import dev.joist.table.TableSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One join. Its rows leave through its {@link Port}s.
 *
 * @param number its number in the plan, from 0. It reads only from joins of a lower number.
 * @param sides what it reads
 * @param values what each side is matched on
 * @param candidates which right rows a left row could match
 * @param residual what such a pair must satisfy besides
 * @param selection which of those it takes
 * @param reduction how several become one partner, if they do
 * @param algorithm what finds them
 * @param grouping the amounts that must add up, if it forms groups
 * @param rule all of that in words
 * @param cascade its further passes, if it is joined in passes
 * @param emit what is made of them
 * @param sums the columns that are added up
 * @param expectations what must hold of it
 * @param strategy the one that was asked for
 */
public record JoinNode(
    int number,
    JoinSides sides,
    Map<Side, MatchedValues> values,
    Candidates candidates,
    Optional<PairProgram> residual,
    Selection selection,
    Optional<ReductionProgram> reduction,
    JoinAlgorithm algorithm,
    Optional<Grouping> grouping,
    Rule rule,
    Optional<Cascade> cascade,
    Emit emit,
    Sums sums,
    Expectations expectations,
    Strategy strategy) {
  public JoinSide side(Side side) {
    return sides.side(side);
  }

  public MatchedValues values(Side side) {
    return requireNonNull(values.get(side));
  }

  public Port port(Port.Rows rows) {
    return new Port(this, rows);
  }

  /** Returns each of its passes: itself, and any later ones. */
  public List<JoinNode> passes() {
    return Stream.concat(Stream.of(this), cascade.stream().flatMap(more -> more.later().stream()))
        .toList();
  }

  /**
   * Returns whether its two sides should agree: it uses rows once, or sets two totals against each
   * other.
   */
  public boolean reconciles() {
    return !sums.counterparts().isEmpty()
        || passes().stream().anyMatch(pass -> pass.rule().usesRowsOnce());
  }

  /** Returns whether a row may have several keys. */
  public boolean hasKeyLists() {
    return sides.haveKeyLists();
  }

  /**
   * Returns how a report describes what it matches on besides its key, or null if there is nothing.
   */
  public @Nullable Condition describe() {
    return RuleText.condition(
        candidates, residual.map(pairs -> pairs.program().conditions()).orElse(List.of()));
  }

  /** Returns the columns of its doubtful pairs, if its last pass is by likeness. */
  public Optional<TableSchema> reviewSchema() {
    JoinNode last = passes().get(passes().size() - 1);
    return last.candidates() instanceof Similar similar
        ? Optional.of(
            ReviewFiles.schema(
                last.sides.left().keyNames(),
                sides.left().namesOf(similar.lefts()),
                sides.right().namesOf(similar.rights())))
        : Optional.empty();
  }

  public boolean hasKey() {
    return !sides.left().keys().isEmpty();
  }
}
