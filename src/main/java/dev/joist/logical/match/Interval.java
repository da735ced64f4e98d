package dev.joist.logical.match;

import dev.joist.job.OrderAs;
import dev.joist.job.Step;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.SortValueEncoder.Shape;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.search.OverlapAlgorithm;
import dev.joist.kernel.search.RangeSearch;
import dev.joist.kernel.search.SearchAlgorithm;
import dev.joist.logical.match.ComparedColumns.Operand;
import dev.joist.report.Condition;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * Every right row whose range holds the left's value: {@code --between}.
 *
 * @param bounds the right's two ends, or its one column of networks
 */
record Interval(String value, List<String> bounds, boolean includesEnd, boolean asText)
    implements Candidates {
  private static final String FORM = "(?s)([^=]+)=(.+?)(?:(\\.\\.<?)(.*))?";

  static Optional<Interval> of(Step step) {
    String text = step.between();
    if (text == null) {
      return Optional.empty();
    }
    Matcher parts =
        MatchOptions.parse(
            "--between", text, FORM, "'VALUE=FROM..TO', 'VALUE=FROM..<TO' or 'ADDRESS=NETWORK'");
    return Optional.of(
        new Interval(
            parts.group(1).strip(),
            Stream.of(parts.group(2), parts.group(4))
                .filter(Objects::nonNull)
                .map(String::strip)
                .toList(),
            !"..<".equals(parts.group(3)),
            step.orderAs() == OrderAs.TEXT));
  }

  @Override
  public List<ComparedColumns> compared() {
    Shape shape =
        bounds.size() == 1 ? Shape.NETWORK : includesEnd ? Shape.CLOSED_RANGE : Shape.RANGE;
    return List.of(
        new ComparedColumns(
            "--between",
            Operand.of(Shape.POINT, value),
            new Operand(shape, bounds),
            asText,
            false,
            null));
  }

  @Override
  public JoinAlgorithm algorithm(Selection selection) {
    MatchOptions.refusePairing(selection);
    return new OverlapAlgorithm(overlap());
  }

  @Override
  public JoinAlgorithm pairwise(Selection selection) {
    MatchOptions.refusePairing(selection);
    return new SearchAlgorithm(new RangeSearch(overlap()), selection);
  }

  private RangeCondition.Overlap overlap() {
    return new RangeCondition.Overlap(
        RangeCondition.Form.POINT,
        includesEnd ? RangeCondition.Form.CLOSED_RANGE : RangeCondition.Form.HALF_OPEN_RANGE);
  }

  @Override
  public Condition describe() {
    return new Condition(
        value + "=" + String.join(includesEnd ? ".." : "..<", bounds),
        bounds.size() == 1
            ? "every %s that holds %s".formatted(bounds.get(0), value)
            : "every range with %s <= %s %s %s"
                .formatted(bounds.get(0), value, includesEnd ? "<=" : "<", bounds.get(1)),
        "no range that holds the value");
  }

  @Override
  public boolean matchesRanges() {
    return true;
  }
}
