package dev.joist.logical.match;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.Step;
import dev.joist.kernel.compare.SortValueEncoder.Shape;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.reconcile.BandAlgorithm;
import dev.joist.kernel.search.BandSearch;
import dev.joist.kernel.search.SearchAlgorithm;
import dev.joist.logical.match.ComparedColumns.Operand;
import dev.joist.report.Condition;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Every right row whose values all lie within a distance of the left's: {@code --near}. */
record Band(List<Near> limits) implements Candidates {
  private static final String FORM = "(?s)([^=]+?)(?:=([^=]+))?:([^:]*)";

  record Near(String left, String right, Distance distance) {
    static Near parse(String text) {
      Matcher parts =
          MatchOptions.parse(
              "--near",
              text,
              FORM,
              "NAME:DISTANCE or LEFT=RIGHT:DISTANCE, such as Amount:0.02 or Date:3d");
      return new Near(
          parts.group(1).strip(),
          requireNonNullElse(parts.group(2), parts.group(1)).strip(),
          Distance.parse("--near", "The distance of --near", parts.group(3)));
    }

    String text() {
      return (left.equals(right) ? left : left + "=" + right) + " within " + distance.text();
    }

    String meaning() {
      return right
          + " is at most "
          + distance.text()
          + " from its "
          + (left.equals(right) ? "own" : left);
    }
  }

  static Optional<Band> of(Step step) {
    return step.near().isEmpty()
        ? Optional.empty()
        : Optional.of(new Band(step.near().stream().map(Near::parse).toList()));
  }

  @Override
  public List<ComparedColumns> compared() {
    return limits.stream()
        .map(
            near ->
                new ComparedColumns(
                    "--near",
                    Operand.of(Shape.AMOUNT_POINT, near.left()),
                    Operand.of(Shape.AMOUNT_POINT, near.right()),
                    false,
                    true,
                    near.distance()))
        .toList();
  }

  @Override
  public JoinAlgorithm algorithm(Selection selection) {
    return new BandAlgorithm(distances());
  }

  private List<BigDecimal> distances() {
    return limits.stream().map(near -> near.distance().amount()).toList();
  }

  @Override
  public JoinAlgorithm pairwise(Selection selection) {
    return selection instanceof Selection.Reduced
        ? new SearchAlgorithm(new BandSearch(distances()), selection)
        : algorithm(selection);
  }

  @Override
  public Condition describe() {
    return new Condition(
        limits.stream().map(Near::text).collect(Collectors.joining(" and ")),
        limits.stream()
            .map(Near::meaning)
            .collect(Collectors.joining(", and whose ", "only a row whose ", "")),
        "nothing near enough");
  }

  @Override
  public Optional<List<BigDecimal>> distancesOfSets() {
    return Optional.of(distances());
  }
}
