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
 * Every right row whose range shares a point with the left's: {@code --overlap}, or {@code
 * --between}, where the left's is one value.
 */
record Interval(String option, Bounds left, Bounds right, boolean asText) implements Candidates {
  private static final String BOUNDS = "([^=]+?)(?:(\\.\\.<?)([^=]*))?";
  private static final String BETWEEN = "(?s)([^=]+)=(.+?)(?:(\\.\\.<?)(.*))?";

  /** One side's columns: a value, two ends, or networks. */
  record Bounds(List<String> names, RangeCondition.Form form) {
    /** Reads three groups of an option: the start, the dots and the end. */
    static Bounds of(Matcher parts, int first) {
      return new Bounds(
          Stream.of(parts.group(first), parts.group(first + 2))
              .filter(Objects::nonNull)
              .map(String::strip)
              .toList(),
          "..<".equals(parts.group(first + 1))
              ? RangeCondition.Form.HALF_OPEN_RANGE
              : RangeCondition.Form.CLOSED_RANGE);
    }

    String text() {
      return String.join(form.includesEnd() ? ".." : "..<", names);
    }

    Operand operand(boolean mustRise) {
      Shape range =
          form.includesEnd()
              ? (mustRise ? Shape.RISING_CLOSED_RANGE : Shape.CLOSED_RANGE)
              : (mustRise ? Shape.RISING_RANGE : Shape.RANGE);
      return new Operand(
          form == RangeCondition.Form.POINT
              ? Shape.POINT
              : names.size() == 1 ? Shape.NETWORK : range,
          names);
    }
  }

  static Optional<Interval> between(Step step) {
    return Optional.ofNullable(step.between())
        .map(
            text ->
                MatchOptions.parse(
                    "--between",
                    text,
                    BETWEEN,
                    "'VALUE=FROM..TO', 'VALUE=FROM..<TO' or 'ADDRESS=NETWORK'"))
        .map(
            parts ->
                new Interval(
                    "--between",
                    new Bounds(List.of(parts.group(1).strip()), RangeCondition.Form.POINT),
                    Bounds.of(parts, 2),
                    step.orderAs() == OrderAs.TEXT));
  }

  static Optional<Interval> overlap(Step step) {
    String text = step.overlap();
    if (text == null) {
      return Optional.empty();
    }
    Matcher parts =
        MatchOptions.parse(
            "--overlap",
            text,
            "(?s)" + BOUNDS + "=" + BOUNDS,
            "'START..END=FROM..TO', with ..< for a range without its end");
    Interval interval =
        new Interval(
            "--overlap", Bounds.of(parts, 1), Bounds.of(parts, 4), step.orderAs() == OrderAs.TEXT);
    if (interval.left.names().size() < interval.right.names().size()) {
      throw MatchOptions.refusal(
          step.input().name(),
          "has an --overlap with one column on the left. For a value in a range, use --between");
    }
    return Optional.of(interval);
  }

  private boolean hasPoints() {
    return left.form() == RangeCondition.Form.POINT;
  }

  @Override
  public List<ComparedColumns> compared() {
    return List.of(
        new ComparedColumns(
            option, left.operand(!hasPoints()), right.operand(!hasPoints()), asText, false, null));
  }

  @Override
  public JoinAlgorithm algorithm(Selection selection) {
    return new OverlapAlgorithm(condition(selection));
  }

  @Override
  public JoinAlgorithm pairwise(Selection selection) {
    return new SearchAlgorithm(new RangeSearch(condition(selection)), selection);
  }

  private RangeCondition.Overlap condition(Selection selection) {
    MatchOptions.refusePairing(selection);
    return new RangeCondition.Overlap(left.form(), right.form());
  }

  @Override
  public Condition describe() {
    String text = left.text() + "=" + right.text();
    if (!hasPoints()) {
      return new Condition(
          text,
          "every %s that overlaps its %s".formatted(right.text(), left.text()),
          "no range that overlaps");
    }
    List<String> bounds = right.names();
    return new Condition(
        text,
        bounds.size() == 1
            ? "every %s that holds %s".formatted(bounds.get(0), left.text())
            : "every range with %s <= %s %s %s"
                .formatted(
                    bounds.get(0),
                    left.text(),
                    right.form().includesEnd() ? "<=" : "<",
                    bounds.get(1)),
        "no range that holds the value");
  }

  @Override
  public boolean matchesRanges() {
    return true;
  }
}
