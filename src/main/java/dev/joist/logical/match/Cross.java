package dev.joist.logical.match;

import dev.joist.job.How;
import dev.joist.job.Step;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.SortValueEncoder.Shape;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.search.OverlapAlgorithm;
import dev.joist.kernel.search.SameKeySearch;
import dev.joist.kernel.search.SearchAlgorithm;
import dev.joist.logical.match.ComparedColumns.Operand;
import dev.joist.report.Condition;
import java.util.List;
import java.util.Optional;

/**
 * Every right row: {@code --how cross}, or {@code --and} with no key. It runs as a search in which
 * each right row is a range with open ends, so it needs no algorithm of its own.
 */
record Cross() implements Candidates {
  static Optional<Cross> of(Step step) {
    if (step.how() != How.CROSS) {
      return Optional.empty();
    }
    if (!step.leftOn().isEmpty() || !step.rightOn().isEmpty()) {
      throw MatchOptions.refusal(
          step.input().name(),
          "is a cross join, which matches every row. Drop its key and conditions, or choose another --how");
    }
    return Optional.of(new Cross());
  }

  @Override
  public List<ComparedColumns> compared() {
    return List.of(
        new ComparedColumns(
            "--how cross",
            new Operand(Shape.ANY_POINT, List.of()),
            new Operand(Shape.EVERY_POINT, List.of()),
            false,
            false,
            null));
  }

  @Override
  public JoinAlgorithm algorithm(Selection selection) {
    MatchOptions.refusePairing(selection);
    return new OverlapAlgorithm(
        new RangeCondition.Overlap(RangeCondition.Form.POINT, RangeCondition.Form.CLOSED_RANGE));
  }

  @Override
  public JoinAlgorithm pairwise(Selection selection) {
    return new SearchAlgorithm(new SameKeySearch(), selection);
  }

  @Override
  public Condition describe() {
    return new Condition("", "every row", "no row");
  }

  @Override
  public boolean matchesRanges() {
    return true;
  }

  @Override
  public boolean triesEveryPair() {
    return true;
  }
}
