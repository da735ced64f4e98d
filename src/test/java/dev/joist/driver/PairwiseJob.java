package dev.joist.driver;

import dev.joist.job.How;
import dev.joist.job.Input;
import dev.joist.job.Normalization;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One drawn job of any kind of match and selection, and the rows and counts that a plain loop gives
 * it.
 */
record PairwiseJob(
    Kind kind,
    Choice choice,
    boolean filters,
    boolean readsLeft,
    How how,
    int keys,
    Strategy strategy,
    long taskMemory,
    List<Line> lefts,
    List<Line> rights) {
  enum Kind {
    EQUAL,
    AT_OR_BEFORE,
    AFTER,
    NEAREST,
    BETWEEN,
    OVERLAP,
    OVERLAP_WITHOUT_ENDS,
    NEAR
  }

  enum Choice {
    ALL,
    FIRST,
    PAIR,
    PREFER,
    PREFER_STRICTLY,
    TOTALS
  }

  /** A row. Its value and its weight may be null. */
  record Line(String name, String key, Integer value, int length, Integer weight) {
    String text() {
      return String.join(
          ",",
          name,
          name.endsWith("3") ? key.toUpperCase(Locale.ROOT) : key,
          Objects.toString(value, ""),
          value == null ? "" : "" + (value + length),
          Objects.toString(weight, ""));
    }
  }

  private static <T> T of(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  static PairwiseJob draw(int seed) {
    Random random = new Random(seed * 7919L);
    // Equal keys have the most ways to be run.
    Kind kind = seed % 3 == 0 ? Kind.EQUAL : of(random, List.of(Kind.values()));
    Choice choice = of(random, List.of(Choice.values()));
    choice =
        (choice == Choice.PAIR && kind != Kind.EQUAL && kind != Kind.NEAR) ? Choice.ALL : choice;
    int keys = of(random, List.of(0, 1, 3, 40));
    return new PairwiseJob(
        kind,
        choice,
        random.nextInt(3) == 0 || (kind == Kind.EQUAL && keys == 0),
        random.nextInt(3) == 0,
        of(
            random,
            choice != Choice.ALL && choice != Choice.PAIR
                ? List.of(How.LEFT, How.INNER)
                : List.of(How.LEFT, How.FULL, How.FULL, How.SEMI)),
        keys,
        of(
            random,
            List.of(
                Strategy.BROADCAST,
                Strategy.SHUFFLE,
                Strategy.SHUFFLE,
                Strategy.SHUFFLE,
                Strategy.COGROUP)),
        of(random, List.of(8_000L, 30_000L, 1L << 24)),
        lines("l", keys + 1, random),
        lines("r", keys, random));
  }

  private static List<Line> lines(String side, int keys, Random random) {
    int spread = of(random, List.of(12, 300));
    return IntStream.range(0, 1 + random.nextInt(250))
        .mapToObj(
            row ->
                new Line(
                    side + row,
                    row % 41 == 40 ? "" : "k" + random.nextInt(Math.max(1, keys)),
                    // An empty end would be an open one.
                    side.equals("l") && row % 37 == 36 ? null : random.nextInt(spread),
                    row % 50 == 7 ? 400 : random.nextInt(6),
                    row % 13 == 12 ? null : random.nextInt(12)))
        .toList();
  }

  static String csv(String side, List<Line> lines) {
    return lines.stream()
        .map(line -> line.text() + "\n")
        .collect(Collectors.joining("", side + ",k,v,upto,w\n", ""));
  }

  Step step(Input right) {
    Step step =
        (keys == 0
                ? Step.with(right)
                : Step.with(right).on("k").withNormalize(Set.of(Normalization.CASE)))
            .withHow(how)
            .withStrategy(strategy)
            .withFirstMatch(choice == Choice.FIRST || choice == Choice.PREFER)
            .withPrefer(
                prefers()
                    ? List.of((readsLeft ? "abs(l.w - r.w)" : "r.w") + " desc, r.upto")
                    : List.of())
            .withAggregate(
                choice != Choice.TOTALS
                    ? List.of()
                    : List.of(
                        "n = count(*)",
                        "weighed = count(r.w)",
                        "kinds = count(distinct r.w)",
                        "total = sum(r.w" + (readsLeft ? " * l.w)" : ")"),
                        "least = min(r.v)",
                        "most = max(r.w)",
                        "names = string_agg(r, '+')"))
            .withPair(choice == Choice.PAIR)
            .withAnd(filters ? List.of("left.w > right.w", "(l.w + r.w) % 3 <> 0") : List.of());
    return switch (kind) {
      case EQUAL -> step;
      case AT_OR_BEFORE -> step.withAsOf("v>=v");
      case AFTER -> step.withAsOf("v<v").withWithin("20");
      case NEAREST -> step.withAsOf("v~v");
      case BETWEEN -> step.withBetween("v=v..<upto");
      case OVERLAP -> step.withOverlap("v..upto=v..upto");
      case OVERLAP_WITHOUT_ENDS -> step.withOverlap("v..<upto=v..<upto");
      case NEAR -> step.withNear(List.of("v:2"));
    };
  }

  private boolean prefers() {
    return choice == Choice.PREFER || choice == Choice.PREFER_STRICTLY;
  }

  private Comparator<Line> preference(Line left) {
    return Comparator.<Line, Integer>comparing(
            right ->
                !readsLeft
                    ? right.weight()
                    : left.weight() == null || right.weight() == null
                        ? null
                        : (Integer) Math.abs(left.weight() - right.weight()),
            Comparator.nullsLast(Comparator.reverseOrder()))
        .thenComparing(right -> right.value() + right.length());
  }

  /** Returns the left rows whose best two matches tie, where that fails the job. */
  long expectedTies() {
    return choice != Choice.PREFER_STRICTLY
        ? 0
        : count(
            left -> {
              List<Line> best = matches(left).stream().sorted(preference(left)).toList();
              return best.size() > 1 && preference(left).compare(best.get(0), best.get(1)) == 0;
            });
  }

  private String totals(Line left, List<Line> matches) {
    List<Integer> weights = matches.stream().map(Line::weight).filter(Objects::nonNull).toList();
    Integer factor = readsLeft ? left.weight() : (Integer) 1;
    return Stream.of(
            left.name(),
            matches.size(),
            weights.size(),
            Set.copyOf(weights).size(),
            weights.isEmpty() || factor == null
                ? ""
                : weights.stream().mapToInt(weight -> weight * factor).sum(),
            matches.stream().map(Line::value).min(Integer::compare).map(String::valueOf).orElse(""),
            weights.stream().max(Integer::compare).map(String::valueOf).orElse(""),
            matches.stream().map(Line::name).collect(Collectors.joining("+")))
        .map(String::valueOf)
        .collect(Collectors.joining(","));
  }

  private boolean overlaps() {
    return kind == Kind.OVERLAP || kind == Kind.OVERLAP_WITHOUT_ENDS;
  }

  /**
   * Returns the right rows that are as near as the nearest, if it is for a preference to choose
   * among them.
   */
  private Stream<Line> nearest(Stream<Line> inReach, Comparator<Line> nearness) {
    List<Line> all = inReach.toList();
    return all.stream().min(nearness).stream()
        .flatMap(
            best ->
                prefers()
                    ? all.stream().filter(right -> right.value().equals(best.value()))
                    : Stream.of(best));
  }

  private boolean canMatch(Line line) {
    return (keys == 0 || !line.key().isEmpty())
        && (kind == Kind.EQUAL || overlaps() || line.value() != null);
  }

  private List<Line> ofKey(Line left) {
    return rights.stream()
        .filter(
            right ->
                canMatch(left) && canMatch(right) && (keys == 0 || left.key().equals(right.key())))
        .toList();
  }

  /** Returns a left row's matches, before any is chosen, in file order. */
  private List<Line> matches(Line left) {
    Stream<Line> passing =
        ofKey(left).stream()
            .filter(
                right ->
                    !filters
                        || (left.weight() != null
                            && right.weight() != null
                            && left.weight() > right.weight()
                            && (left.weight() + right.weight()) % 3 != 0));
    Comparator<Line> nearest =
        Comparator.<Line>comparingInt(right -> Math.abs(right.value() - left.value()))
            .thenComparing(right -> right.value() > left.value())
            .thenComparingInt(
                right ->
                    right.value() > left.value() ? rights.indexOf(right) : -rights.indexOf(right));
    return (switch (kind) {
          case EQUAL -> passing;
          case AT_OR_BEFORE ->
              nearest(passing.filter(right -> right.value() <= left.value()), nearest);
          case AFTER ->
              nearest(
                  passing.filter(
                      right -> right.value() > left.value() && right.value() <= left.value() + 20),
                  nearest);
          case NEAREST -> nearest(passing, nearest);
          case BETWEEN ->
              passing.filter(
                  right ->
                      right.value() <= left.value()
                          && left.value() < right.value() + right.length());
          case OVERLAP, OVERLAP_WITHOUT_ENDS ->
              passing.filter(
                  right ->
                      (left.value() == null
                              ? right.length()
                              : Math.min(
                                      left.value() + left.length(), right.value() + right.length())
                                  - Math.max(left.value(), right.value()))
                          >= (kind == Kind.OVERLAP ? 0 : 1));
          case NEAR -> passing.filter(right -> Math.abs(right.value() - left.value()) <= 2);
        })
        .toList();
  }

  /** Returns each left row's matches, once rows that are used only once have been shared out. */
  private Map<Line, List<Line>> matched() {
    Map<Line, List<Line>> all = new HashMap<>();
    lefts.forEach(left -> all.put(left, matches(left)));
    if (choice != Choice.PAIR) {
      return all;
    }
    Map<Line, List<Line>> paired = new HashMap<>();
    lefts.forEach(left -> paired.put(left, List.of()));
    Set<Line> taken = new HashSet<>();
    for (int gap = 0; gap <= 2; gap++) {
      for (Line left : lefts) {
        for (Line right : all.get(left)) {
          if ((kind == Kind.EQUAL || Math.abs(left.value() - right.value()) == gap)
              && paired.get(left).isEmpty()
              && taken.add(right)) {
            paired.put(left, List.of(right));
          }
        }
      }
    }
    return paired;
  }

  List<String> columns() {
    return choice == Choice.TOTALS
        ? List.of("l", "n", "weighed", "kinds", "total", "least", "most", "names")
        : how == How.SEMI ? List.of("l") : List.of("l", "r");
  }

  /** Returns the result's lines, in the order that --keep-order promises. */
  List<String> expectedRows() {
    Map<Line, List<Line>> matched = matched();
    List<String> rows = new ArrayList<>();
    for (Line left : lefts) {
      List<Line> own = matched.get(left);
      if (how == How.SEMI) {
        own.stream().limit(1).forEach(any -> rows.add(left.name()));
      } else if (choice == Choice.TOTALS && (how == How.LEFT || !own.isEmpty())) {
        rows.add(totals(left, own));
      } else if (own.isEmpty() && how != How.INNER) {
        rows.add(left.name() + ",");
      } else {
        own.stream()
            .sorted(prefers() ? preference(left) : (one, other) -> 0)
            .limit(choice == Choice.ALL ? own.size() : 1)
            .forEach(right -> rows.add(left.name() + "," + right.name()));
      }
    }
    Set<Line> used = matched.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    rights.stream()
        .filter(right -> how == How.FULL && !used.contains(right))
        .forEach(right -> rows.add("," + right.name()));
    return rows;
  }

  /**
   * Returns the left's matched, multiple, no-key, out-of-range and surplus rows, and then the
   * right's matched and multiple.
   */
  List<Long> expectedCounts() {
    Map<Line, List<Line>> matched = matched();
    boolean saysWhy =
        filters || kind != Kind.EQUAL || (readsLeft && (prefers() || choice == Choice.TOTALS));
    Map<Line, Long> uses =
        matched.values().stream()
            .flatMap(List::stream)
            .collect(Collectors.groupingBy(right -> right, Collectors.counting()));
    return List.of(
        count(left -> !matched.get(left).isEmpty()),
        count(left -> matched.get(left).size() > 1),
        count(left -> saysWhy && canMatch(left) && keys > 0 && ofKey(left).isEmpty()),
        count(
            left ->
                saysWhy
                    && canMatch(left)
                    && (keys == 0 || !ofKey(left).isEmpty())
                    && matches(left).isEmpty()),
        count(left -> matched.get(left).isEmpty() && !matches(left).isEmpty()),
        (long) uses.size(),
        uses.values().stream().filter(count -> count > 1).count());
  }

  private long count(Predicate<Line> test) {
    return lefts.stream().filter(test).count();
  }

  @Override
  public String toString() {
    return List.of(kind, choice, filters, readsLeft, how, keys, strategy, taskMemory).toString();
  }
}
