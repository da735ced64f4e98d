package dev.joist.driver;

import dev.joist.job.How;
import dev.joist.job.Input;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One drawn job that looks at each pair, and the rows and counts that a plain loop gives it. */
record PairwiseJob(
    Kind kind,
    Choice choice,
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
    NEAR
  }

  enum Choice {
    ALL,
    FIRST,
    PAIR
  }

  /** A row. Its value and its weight may be null. */
  record Line(String name, String key, Integer value, int length, Integer weight) {
    String text() {
      return String.join(
          ",",
          name,
          key,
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
    Kind kind = Kind.values()[seed % Kind.values().length];
    Choice choice = of(random, List.of(Choice.values()));
    choice =
        (choice == Choice.PAIR && kind != Kind.EQUAL && kind != Kind.NEAR) ? Choice.ALL : choice;
    int keys = of(random, List.of(0, 1, 3, 40));
    return new PairwiseJob(
        kind,
        choice,
        of(
            random,
            choice == Choice.FIRST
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
        (keys == 0 ? Step.with(right) : Step.with(right).on("k"))
            .withHow(how)
            .withStrategy(strategy)
            .withFirstMatch(choice == Choice.FIRST)
            .withPair(choice == Choice.PAIR)
            .withAnd(List.of("left.w > right.w", "(l.w + r.w) % 3 <> 0"));
    return switch (kind) {
      case EQUAL -> step;
      case AT_OR_BEFORE -> step.withAsOf("v>=v");
      case AFTER -> step.withAsOf("v<v").withWithin("20");
      case NEAREST -> step.withAsOf("v~v");
      case BETWEEN -> step.withBetween("v=v..<upto");
      case NEAR -> step.withNear(List.of("v:2"));
    };
  }

  private boolean canMatch(Line line) {
    return (keys == 0 || !line.key().isEmpty()) && (kind == Kind.EQUAL || line.value() != null);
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
                    left.weight() != null
                        && right.weight() != null
                        && left.weight() > right.weight()
                        && (left.weight() + right.weight()) % 3 != 0);
    Comparator<Line> nearest =
        Comparator.<Line>comparingInt(right -> Math.abs(right.value() - left.value()))
            .thenComparing(right -> right.value() > left.value())
            .thenComparingInt(
                right ->
                    right.value() > left.value() ? rights.indexOf(right) : -rights.indexOf(right));
    return (switch (kind) {
          case EQUAL -> passing;
          case AT_OR_BEFORE ->
              passing.filter(right -> right.value() <= left.value()).min(nearest).stream();
          case AFTER ->
              passing
                  .filter(
                      right -> right.value() > left.value() && right.value() <= left.value() + 20)
                  .min(nearest)
                  .stream();
          case NEAREST -> passing.min(nearest).stream();
          case BETWEEN ->
              passing.filter(
                  right ->
                      right.value() <= left.value()
                          && left.value() < right.value() + right.length());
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
    return how == How.SEMI ? List.of("l") : List.of("l", "r");
  }

  /** Returns the result's lines, in the order that --keep-order promises. */
  List<String> expectedRows() {
    Map<Line, List<Line>> matched = matched();
    List<String> rows = new ArrayList<>();
    for (Line left : lefts) {
      List<Line> own = matched.get(left);
      if (how == How.SEMI) {
        own.stream().limit(1).forEach(any -> rows.add(left.name()));
      } else if (own.isEmpty() && how != How.INNER) {
        rows.add(left.name() + ",");
      } else {
        own.stream()
            .limit(choice == Choice.FIRST ? 1 : own.size())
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
    Map<Line, Long> uses =
        matched.values().stream()
            .flatMap(List::stream)
            .collect(Collectors.groupingBy(right -> right, Collectors.counting()));
    return List.of(
        count(left -> !matched.get(left).isEmpty()),
        count(left -> matched.get(left).size() > 1),
        count(left -> canMatch(left) && keys > 0 && ofKey(left).isEmpty()),
        count(
            left ->
                canMatch(left) && (keys == 0 || !ofKey(left).isEmpty()) && matches(left).isEmpty()),
        count(left -> matched.get(left).isEmpty() && !matches(left).isEmpty()),
        (long) uses.size(),
        uses.values().stream().filter(count -> count > 1).count());
  }

  private long count(Predicate<Line> test) {
    return lefts.stream().filter(test).count();
  }

  @Override
  public String toString() {
    return List.of(kind, choice, how, keys, strategy, taskMemory).toString();
  }
}
