package dev.joist.logical;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.job.Strategy;
import dev.joist.kernel.join.Selection;
import dev.joist.logical.match.Candidates;
import java.util.Map;

/**
 * One join. Its rows leave through its {@link Port}s.
 *
 * @param number its number in the plan, from 0. It reads only from joins of a lower number.
 * @param sides what it reads
 * @param values what each side is matched on
 * @param candidates which right rows a left row could match
 * @param selection which of those it takes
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
    Selection selection,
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

  public boolean hasKey() {
    return !sides.left().keys().isEmpty();
  }
}
