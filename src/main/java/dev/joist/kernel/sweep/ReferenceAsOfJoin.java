package dev.joist.kernel.sweep;

import dev.joist.job.Side;
import dev.joist.kernel.compare.NeighbourChoice;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.row.Row;
import java.io.IOException;
import java.util.List;

/**
 * The reference implementation of an as-of join, which tries every pair of one key's rows. Tests
 * compare the faster joins with it, so it stays simple.
 */
final class ReferenceAsOfJoin {
  private final JoinCondition condition;
  private final RangeCondition.AsOf rangeCondition;

  ReferenceAsOfJoin(JoinCondition condition, RangeCondition.AsOf rangeCondition) {
    this.condition = condition;
    this.rangeCondition = rangeCondition;
  }

  /** Joins rows that can all match, of which the right's are in file order. */
  void join(Iterable<Row> lefts, List<Row> rights, MatchConsumer out) throws IOException {
    long[] rightMatches = new long[rights.size()];
    for (Row left : lefts) {
      SortValue value = new SortValue().read(left.bytes(), condition.left().comparedCell(left));
      List<Integer> matches = nearest(rangeCondition, value, rights);
      matches.forEach(match -> rightMatches[match]++);
      int pairs = (int) condition.pairsOf(matches.size());
      if (matches.isEmpty()) {
        out.stats().countMiss(!rights.isEmpty() || !condition.hasKey());
      } else if (out.wantsPairs(pairs)) {
        for (int match : matches.subList(0, pairs)) {
          out.pair(left, rights.get(match));
        }
      }
      out.complete(Side.LEFT, left, matches.size());
    }
    for (int i = 0; i < rights.size(); i++) {
      out.complete(Side.RIGHT, rights.get(i), rightMatches[i]);
    }
  }

  private SortValue first(Row right) {
    return new SortValue().read(right.bytes(), condition.right().comparedCell(right));
  }

  private List<Integer> nearest(RangeCondition.AsOf asOf, SortValue value, List<Row> rights) {
    int lower = -1;
    int upper = -1;
    for (int i = 0; i < rights.size(); i++) {
      SortValue own = first(rights.get(i));
      if (own.compare(value) < (asOf.passesEquals() ? 1 : 0)) {
        lower = lower < 0 || own.compare(first(rights.get(lower))) >= 0 ? i : lower;
      } else {
        upper = upper < 0 || own.compare(first(rights.get(upper))) < 0 ? i : upper;
      }
    }
    return switch (new NeighbourChoice(asOf)
        .choose(
            lower < 0 ? null : first(rights.get(lower)),
            value,
            upper < 0 ? null : first(rights.get(upper)))) {
      case NEITHER -> List.of();
      case LOWER -> List.of(lower);
      case UPPER -> List.of(upper);
    };
  }
}
