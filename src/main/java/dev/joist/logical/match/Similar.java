package dev.joist.logical.match;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.Step;
import dev.joist.kernel.compare.SortValueEncoder.Shape;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.similar.Decisions;
import dev.joist.kernel.similar.LikeAlgorithm;
import dev.joist.kernel.similar.LikeRules;
import dev.joist.logical.match.ComparedColumns.Operand;
import dev.joist.report.Condition;
import dev.joist.table.ColumnNames;
import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The right rows that resemble a left row: {@code --like}.
 *
 * @param lefts the left's columns, as the user spelled them
 * @param rights the right's
 * @param required the places among those of the columns that must agree
 * @param minScore the least score that is accepted
 * @param near what must be near besides, if anything
 */
public record Similar(
    List<String> lefts,
    List<String> rights,
    Set<Integer> required,
    BigDecimal minScore,
    Optional<Candidates> near)
    implements Candidates {
  static final String OPTION = "--like";

  static Optional<Similar> of(Step step) {
    if (step.like().isEmpty()) {
      return Optional.empty();
    }
    String input = step.input().name();
    if (step.like().size() > LikeRules.MAX_COLUMNS) {
      throw MatchOptions.refusal(
          input,
          "has more than the limit of "
              + LikeRules.MAX_COLUMNS
              + " columns in --like. Keep those that tell rows apart best");
    }
    List<String> lefts = new ArrayList<>();
    List<String> rights = new ArrayList<>();
    for (String pair : step.like()) {
      Matcher names =
          MatchOptions.parse(OPTION, pair, "([^=]+)(?:=([^=]+))?", "NAME or LEFT=RIGHT");
      lefts.add(names.group(1).strip());
      rights.add(requireNonNullElse(names.group(2), names.group(1)).strip());
    }
    if (Set.copyOf(lefts).size() < lefts.size() || Set.copyOf(rights).size() < rights.size()) {
      throw MatchOptions.refusal(
          input, "has a column twice in --like, which would count it twice. Name it once");
    }
    Set<Integer> required = new HashSet<>();
    for (String name : step.must()) {
      List<Integer> places = ColumnNames.candidates(lefts, name.strip());
      places = places.isEmpty() ? ColumnNames.candidates(rights, name.strip()) : places;
      if (places.isEmpty()) {
        throw MatchOptions.refusal(
            input,
            "has --must "
                + Phrases.quoted(name)
                + ", which is no column of --like. Add it there, or to --on if it must be equal");
      }
      required.addAll(places);
    }
    return Optional.of(
        new Similar(lefts, rights, required, step.minScore(), Band.of(step).map(band -> band)));
  }

  @Override
  public List<ComparedColumns> compared() {
    return Stream.concat(
            Stream.of(
                new ComparedColumns(
                    OPTION,
                    new Operand(Shape.POINT, lefts),
                    new Operand(Shape.POINT, rights),
                    true,
                    false,
                    null)),
            near.stream().flatMap(band -> band.compared().stream()))
        .toList();
  }

  /** Returns its algorithm, given the names that the left's columns really have. */
  public JoinAlgorithm algorithm(List<String> names, Decisions decisions) {
    return new LikeAlgorithm(
        new LikeRules(
            names,
            required,
            minScore.movePointRight(3).setScale(0, RoundingMode.CEILING).intValueExact(),
            near.flatMap(Candidates::distancesOfSets).orElse(List.of()),
            decisions));
  }

  @Override
  public JoinAlgorithm algorithm(Selection selection) {
    return algorithm(lefts, Decisions.NONE);
  }

  @Override
  public JoinAlgorithm pairwise(Selection selection) {
    return algorithm(selection);
  }

  @Override
  public Condition describe() {
    String pairs =
        IntStream.range(0, lefts.size())
            .mapToObj(
                i ->
                    lefts.get(i).equals(rights.get(i))
                        ? lefts.get(i)
                        : lefts.get(i) + "=" + rights.get(i))
            .collect(Collectors.joining(","));
    Optional<Condition> band = near.map(Candidates::describe);
    return new Condition(
        "similar " + pairs + band.map(also -> " and " + also.text()).orElse(""),
        "the row that is most likely the same thing, judged by "
            + String.join(", ", lefts)
            + (lefts.equals(rights) ? "" : " against " + String.join(", ", rights))
            + ", if its score is at least "
            + minScore.toPlainString()
            + " of 1"
            + (required.isEmpty()
                ? ""
                : required.stream()
                    .sorted()
                    .map(lefts::get)
                    .collect(Collectors.joining(", ", " and it agrees in ", "")))
            + band.map(also -> ", and " + also.meaning()).orElse(""),
        "nothing sure");
  }
}
