package dev.joist.order;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import dev.joist.format.DuckDb;
import dev.joist.job.How;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Joins on order against their definitions, with many ties, empty values and tiny buckets. */
@Tag("slow")
class RandomOrderTest extends Examples {
  private static final List<String> OPERATORS =
      List.of(">=", ">", "<=", "<", "~", "..", "..<", "cross");

  /** Equal values in several spellings, and neighbours that only a long tail tells apart. */
  private static final List<String> NUMBERS =
      List.of(
          "",
          "0",
          "-0.0",
          "1",
          "1.0",
          "01",
          "2",
          "3",
          "2.5",
          "-1",
          "-1.5",
          "-0.5",
          "5e-1",
          "10",
          "1.0000000000000000001",
          "1.00000000000000000005",
          "-1.0000000000000000001",
          "3999999999999999999",
          "4000000000000000000",
          "1e30",
          "1000000000000000000000000000001",
          "-1e30",
          "-2e30");

  private record Line(int number, String key, String first, String last) {
    String csv() {
      return number + "," + key + "," + first + "," + last + "\n";
    }
  }

  private record Case(
      String operator,
      boolean keyed,
      boolean matchMissing,
      boolean firstMatch,
      BigDecimal within,
      How how,
      List<Line> lefts,
      List<Line> rights) {
    static Case draw(String operator, Random random) {
      boolean cross = operator.equals("cross");
      How how = cross ? How.CROSS : How.values()[random.nextInt(6)];
      List<String> numbers =
          NUMBERS.stream().filter(number -> number.equals("1") || random.nextBoolean()).toList();
      return new Case(
          operator,
          !cross && random.nextBoolean(),
          random.nextInt(4) == 0,
          (how == How.LEFT || how == How.INNER) && random.nextBoolean(),
          OPERATORS.indexOf(operator) < 5 && random.nextBoolean()
              ? new BigDecimal(
                  List.of("0", "0.5", "1", "1000000000000000000000000000000")
                      .get(random.nextInt(4)))
              : null,
          how,
          lines(numbers, random),
          lines(numbers, random));
    }

    private static List<Line> lines(List<String> numbers, Random random) {
      List<String> keys = List.of("a", "", "b", "c", "d", "e").subList(0, 1 + random.nextInt(6));
      return IntStream.range(0, random.nextInt(1 << random.nextInt(8)))
          .mapToObj(
              i ->
                  new Line(
                      i,
                      keys.get(random.nextInt(keys.size())),
                      numbers.get(random.nextInt(numbers.size())),
                      numbers.get(random.nextInt(numbers.size()))))
          .toList();
    }

    boolean isRange() {
      return operator.startsWith(".");
    }

    String options() {
      return "--how "
          + how
          + (keyed ? " --on k" : "")
          + (matchMissing ? " --match-missing" : "")
          + (firstMatch ? " --first-match" : "")
          + (within == null ? "" : " --within " + within)
          + (how == How.CROSS
              ? ""
              : isRange()
                  ? " --between v=from" + operator + "to"
                  : " --as-of v" + operator + "from");
    }

    boolean isComparable(Line line, boolean left) {
      return how == How.CROSS
          || ((!keyed || matchMissing || !line.key().isEmpty())
              && ((isRange() && !left) || !line.first().isEmpty()));
    }

    List<Line> withKeyOf(Line left) {
      return rights.stream()
          .filter(
              right ->
                  isComparable(left, true)
                      && isComparable(right, false)
                      && (!keyed || right.key().equals(left.key())))
          .toList();
    }

    List<Line> matches(Line left) {
      List<Line> candidates = withKeyOf(left);
      if (how == How.CROSS || candidates.isEmpty()) {
        return candidates;
      }
      BigDecimal value = new BigDecimal(left.first());
      if (isRange()) {
        return candidates.stream()
            .filter(
                right ->
                    (right.first().isEmpty() || new BigDecimal(right.first()).compareTo(value) <= 0)
                        && (right.last().isEmpty()
                            || value.compareTo(new BigDecimal(right.last()))
                                < (operator.equals("..") ? 1 : 0)))
            .toList();
      }
      Function<Line, BigDecimal> gap = right -> value.subtract(new BigDecimal(right.first()));
      Predicate<Line> isBackward =
          right ->
              operator.startsWith(">") || (operator.equals("~") && gap.apply(right).signum() >= 0);
      return candidates.stream()
          .filter(
              right ->
                  gap.apply(right).signum() * (isBackward.test(right) ? 1 : -1)
                      >= (operator.matches("[<>]") ? 1 : 0))
          .filter(right -> within == null || gap.apply(right).abs().compareTo(within) <= 0)
          .min(
              Comparator.comparing(gap.andThen(BigDecimal::abs))
                  .thenComparingInt(
                      right -> isBackward.test(right) ? -1 - right.number() : right.number()))
          .stream()
          .toList();
    }

    /** Returns the numbers of each output row's sides, in the order of a broadcast. */
    List<String> rows() {
      List<String> rows = new ArrayList<>();
      Set<Line> unmatched = new LinkedHashSet<>(rights);
      for (Line left : lefts) {
        List<Line> matches = matches(left);
        matches.forEach(unmatched::remove);
        if (how == How.SEMI || how == How.ANTI) {
          rows.addAll(
              matches.isEmpty() == (how == How.ANTI) ? List.of("" + left.number()) : List.of());
        } else if (matches.isEmpty() && (how == How.LEFT || how == How.FULL)) {
          rows.add(left.number() + ",");
        } else {
          matches.stream()
              .limit(firstMatch ? 1 : Long.MAX_VALUE)
              .forEach(right -> rows.add(left.number() + "," + right.number()));
        }
      }
      unmatched.stream()
          .filter(right -> how == How.RIGHT || how == How.FULL)
          .forEach(right -> rows.add("," + right.number()));
      return rows;
    }

    Map<String, Long> counts() {
      Map<Line, Long> uses =
          lefts.stream()
              .flatMap(left -> matches(left).stream())
              .collect(Collectors.groupingBy(right -> right, Collectors.counting()));
      List<Line> missed =
          lefts.stream()
              .filter(left -> isComparable(left, true) && matches(left).isEmpty())
              .toList();
      long noKey = missed.stream().filter(left -> keyed && withKeyOf(left).isEmpty()).count();
      return Map.of(
          "output_rows",
          (long) rows().size(),
          "left/matched",
          lefts.stream().filter(left -> !matches(left).isEmpty()).count(),
          "left/multiple",
          lefts.stream().filter(left -> matches(left).size() > 1).count(),
          "left/missing_key",
          lefts.stream()
              .filter(
                  left ->
                      how != How.CROSS
                          && (left.first().isEmpty() || (keyed && left.key().isEmpty())))
              .count(),
          "left/no_key",
          noKey,
          "left/out_of_range",
          missed.size() - noKey,
          "right/matched",
          (long) uses.size(),
          "right/multiple",
          uses.values().stream().filter(count -> count > 1).count());
    }
  }

  static List<String> operators() {
    return OPERATORS;
  }

  @ParameterizedTest
  @MethodSource("operators")
  void everyStrategyGivesTheRowsAndCountsOfANestedLoop(String operator) throws IOException {
    Random random = new Random(operator.hashCode());
    for (int i = 0; i < 10; i++) {
      Case drawn = Case.draw(operator, random);
      shell.write(
          "l.csv",
          drawn.lefts().stream()
              .map(Line::csv)
              .collect(Collectors.joining("", "l,k,v,unused\n", "")));
      shell.write(
          "r.csv",
          drawn.rights().stream()
              .map(Line::csv)
              .collect(Collectors.joining("", "r,k,from,to\n", "")));
      String select = drawn.how() == How.SEMI || drawn.how() == How.ANTI ? "l" : "l,r";
      Map<String, Long> expected = drawn.counts();
      for (String run :
          List.of(
              "join --strategy broadcast",
              "join --strategy cogroup",
              "join --strategy shuffle",
              "join --strategy shuffle --task-memory " + (1 << (10 + random.nextInt(5))),
              "check --strategy shuffle --task-memory 2k")) {
        String command =
            run
                + " ~/l.csv ~/r.csv --runner local --report ~/r.json --no-output-header --select "
                + select
                + " --split-size "
                + (50 + random.nextInt(999))
                + " "
                + drawn.options();

        Shell.Result result = shell.run(command);

        Supplier<String> context = () -> command + "\n" + drawn + "\n" + result.err();
        assertEquals(0, result.exit(), context);
        if (run.endsWith("broadcast")) {
          assertEquals(drawn.rows(), result.lines(), context);
        } else if (run.startsWith("join")) {
          assertEquals(
              drawn.rows().stream().sorted().toList(),
              result.lines().stream().sorted().toList(),
              context);
        }
        JsonNode report = new ObjectMapper().readTree(shell.read("r.json"));
        assertEquals(
            expected,
            expected.keySet().stream()
                .collect(
                    Collectors.toMap(
                        name -> name, name -> report.at("/joins/0/" + name).asLong(-1))),
            context);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({">=, parquet, auto", ">, csv, shuffle", "<=, jsonl, shuffle", "<, parquet, shuffle"})
  void anAsOfJoinWithoutTiesIsDuckDbs(String operator, String format, String strategy)
      throws Exception {
    try (DuckDb duck = new DuckDb(shell.path(""))) {
      duck.run(
          """
          CREATE TABLE l AS SELECT i AS l, hash(i) %% 40 AS k, make_timestamp((hash(i, 1) %% 9000)::BIGINT * 250000) AS ts FROM range(20000) t(i);
          CREATE TABLE r AS SELECT i AS r, hash(i, 2) %% 30 AS k, make_timestamp(i * 250000) AS since FROM range(9000) t(i) ORDER BY hash(i, 3);
          COPY l TO '~/l.%1$s'; COPY r TO '~/r.%1$s'"""
              .formatted(format));

      assertOutput(
          "",
          shell.run(
              "join ~/l.%1$s ~/r.%1$s --runner local --on k --as-of ts%2$ssince --select l,r --task-memory 200k --strategy %3$s -o ~/out.csv"
                  .formatted(format, operator, strategy)));

      assertEquals(
          duck.rows(
              "SELECT l.l, r.r FROM l ASOF LEFT JOIN r ON l.k = r.k AND ts "
                  + operator
                  + " since ORDER BY 1"),
          duck.rows("FROM '~/out.csv' ORDER BY 1"));
    }
  }
}
