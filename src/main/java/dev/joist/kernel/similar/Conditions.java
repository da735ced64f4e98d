package dev.joist.kernel.similar;

import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.PairTest;
import dev.joist.kernel.reconcile.Gaps;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.stats.JoinStats;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** What a pair must satisfy besides its key, however alike it is. For one thread. */
final class Conditions {
  /** Each left row that resembles a value tests all the right rows that have it. */
  static final int MAX_EQUAL_ROWS = 10_000;

  static final Conditions NONE = new Conditions(List.of());

  private final List<BiPredicate<Row, Row>> tests;

  private Conditions(List<BiPredicate<Row, Row>> tests) {
    this.tests = tests;
  }

  /** Returns those of a join, in which the cells that must be near follow that of the values. */
  static Conditions of(JoinCondition condition, List<BigDecimal> distances, JoinStats stats) {
    List<BiPredicate<Row, Row>> tests = new ArrayList<>();
    Gaps gaps = new Gaps(distances);
    SortValue one = new SortValue();
    SortValue other = new SortValue();
    for (int each = 0; each < distances.size(); each++) {
      int part = each;
      int leftCell = condition.left().comparedCells().get(1 + part);
      int rightCell = condition.right().comparedCells().get(1 + part);
      tests.add(
          (left, right) ->
              gaps.isNear(
                  part,
                  one.read(left.bytes(), left.cell(leftCell)),
                  other.read(right.bytes(), right.cell(rightCell))));
    }
    PairTest residual = new PairTest(condition);
    if (!residual.passesAll()) {
      tests.add((left, right) -> residual.passes(left, right, stats));
    }
    return new Conditions(tests);
  }

  boolean areNone() {
    return tests.isEmpty();
  }

  boolean hold(Row left, Row right) {
    for (BiPredicate<Row, Row> test : tests) {
      if (!test.test(left, right)) {
        return false;
      }
    }
    return true;
  }
}
