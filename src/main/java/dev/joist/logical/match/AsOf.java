package dev.joist.logical.match;

import dev.joist.job.OrderAs;
import dev.joist.job.Step;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.RangeCondition.Direction;
import dev.joist.kernel.compare.SortValueEncoder.Shape;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.search.NearestSearch;
import dev.joist.kernel.search.SearchAlgorithm;
import dev.joist.kernel.sweep.AsOfAlgorithm;
import dev.joist.logical.match.ComparedColumns.Operand;
import dev.joist.report.Condition;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one right row whose value is nearest, in a direction: {@code --as-of}. */
record AsOf(
    String left, Direction direction, String right, @Nullable Distance within, boolean asText)
    implements Candidates {
  private static final String FORM = "(?s)(.+?)(>=|<=|>|<|~)([^=<>].*)";

  static Optional<AsOf> of(Step step) {
    String text = step.asOf();
    String within = step.within();
    if (text == null && within != null) {
      throw MatchOptions.refusal(
          step.input().name(), "has --within, which limits --as-of. Add that, or drop it");
    }
    if (text == null) {
      return Optional.empty();
    }
    Matcher parts =
        MatchOptions.parse(
            "--as-of",
            text,
            FORM,
            "'LEFT>=RIGHT', with >=, >, <=, < or ~. In a shell it needs its quotes");
    return Optional.of(
        new AsOf(
            parts.group(1).strip(),
            Stream.of(Direction.values())
                .filter(each -> each.operator().equals(parts.group(2)))
                .findFirst()
                .orElseThrow(),
            parts.group(3).strip(),
            within == null ? null : Distance.parse("--within", "--within", within),
            step.orderAs() == OrderAs.TEXT));
  }

  private boolean measures() {
    return within != null || direction == Direction.NEAREST;
  }

  @Override
  public List<ComparedColumns> compared() {
    return List.of(
        new ComparedColumns(
            "--as-of",
            Operand.of(Shape.POINT, left),
            Operand.of(Shape.POINT, right),
            asText,
            measures(),
            within));
  }

  @Override
  public JoinAlgorithm algorithm(Selection selection) {
    return new AsOfAlgorithm(condition(selection));
  }

  @Override
  public JoinAlgorithm pairwise(Selection selection) {
    return new SearchAlgorithm(
        new NearestSearch(
            condition(selection),
            selection instanceof Selection.Reduced reduced && reduced.ranks()),
        selection);
  }

  private RangeCondition.AsOf condition(Selection selection) {
    MatchOptions.refusePairing(selection);
    return new RangeCondition.AsOf(direction, within == null ? null : within.amount());
  }

  @Override
  public Condition describe() {
    String limit = within == null ? "" : " within " + within.text();
    String meaning =
        switch (direction) {
          case AT_OR_BEFORE -> "the last " + right + " at or before " + left;
          case BEFORE -> "the last " + right + " before " + left;
          case AT_OR_AFTER -> "the first " + right + " at or after " + left;
          case AFTER -> "the first " + right + " after " + left;
          case NEAREST -> "the " + right + " nearest to " + left;
        };
    String lack =
        direction.operator().startsWith(">") ? "nothing early enough" : "nothing late enough";
    return new Condition(
        left + direction.operator() + right + limit,
        meaning + (limit.isEmpty() ? "" : ", if" + limit),
        measures() ? "nothing near enough" : lack);
  }
}
