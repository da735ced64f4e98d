package dev.joist.logical;

import static java.util.Objects.requireNonNull;

import dev.joist.compute.PairProgram;
import dev.joist.compute.reduce.ReductionProgram;
import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.job.Side;
import dev.joist.job.Strategy;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.logical.match.Candidates;
import dev.joist.report.Condition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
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

  /**
   * Returns how a report describes what it matches on besides its key, or null if there is nothing.
   */
  public @Nullable Condition describe() {
    Condition kind = candidates.describe();
    if (residual.isEmpty()) {
      return kind;
    }
    List<Formula> conditions = residual.get().program().conditions();
    String text =
        conditions.stream()
            .map(
                each ->
                    each.tree() instanceof Expr.Call call && call.function().equals("or")
                        ? "(" + each.text().strip() + ")"
                        : each.text().strip())
            .collect(Collectors.joining(" and "));
    return kind == null || kind.text().isEmpty()
        ? new Condition(text, "only a row for which " + text, "no row for which that holds")
        : new Condition(
            kind.text() + " and " + text,
            kind.meaning() + ", among those for which " + text,
            kind.miss() + " for which that holds");
  }

  public boolean hasKey() {
    return !sides.left().keys().isEmpty();
  }
}
