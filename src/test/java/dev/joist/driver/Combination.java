package dev.joist.driver;

import dev.joist.job.How;
import dev.joist.job.Input;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One drawn job, and the rows that its definition gives.
 *
 * @param earlier how the left is first joined with a small table, or null if the drawn step is the
 *     first
 * @param later whether a lookup follows it
 */
record Combination(
    String format,
    Shape shape,
    Kind kind,
    How how,
    How earlier,
    boolean later,
    Strategy strategy,
    boolean keepOrder,
    long taskMemory) {
  /** How keys are spread, each so as to reach another path of a large shuffle. */
  enum Shape {
    FEW_MATCH,
    HOT_KEY,
    DENSE
  }

  enum Kind {
    EQUAL,
    FIRST,
    PAIR,
    AS_OF,
    BETWEEN,
    NEAR,
    NEAR_PAIR,
    DIFF
  }

  /** A row of either side. Its name tells it from the others, and is empty if it is absent. */
  record Line(String name, String key, int value) {
    static final Line ABSENT = new Line("", "", 0);
  }

  /**
   * The rows that an earlier join finds by the left's value. Two have one value, and one has a
   * value that no row has.
   */
  static final List<Line> EXTRA =
      List.of(
          new Line("e0", "", 0),
          new Line("e1", "", 1),
          new Line("e2", "", 1),
          new Line("e3", "", 999));

  private static <T> T of(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /**
   * Draws one. The kinds take turns, and the commonest comes up more often, since only it can be
   * filtered.
   */
  static Combination draw(int seed) {
    Random random = new Random(seed * 7919L);
    Kind kind = seed % 3 == 0 ? Kind.EQUAL : Kind.values()[seed / 3 % Kind.values().length];
    return new Combination(
        of(random, List.of("csv", "jsonl", "parquet")),
        of(random, List.of(Shape.values())),
        kind,
        kind == Kind.DIFF
            ? How.FULL
            : of(
                random,
                kind == Kind.FIRST
                    ? List.of(How.LEFT, How.INNER)
                    : List.of(How.LEFT, How.INNER, How.FULL)),
        random.nextBoolean() ? null : of(random, List.of(How.LEFT, How.FULL)),
        kind != Kind.DIFF && random.nextInt(3) == 0,
        of(
            random,
            List.of(
                Strategy.AUTO,
                Strategy.AUTO,
                Strategy.BROADCAST,
                Strategy.SHUFFLE,
                Strategy.SHUFFLE,
                Strategy.SHUFFLE,
                Strategy.COGROUP)),
        random.nextInt(3) == 0,
        of(random, List.of(4_000L, 40_000L, 40_000L, 1L << 24)));
  }

  List<Line> lines(Side side, int seed) {
    Random random = new Random(seed * 2L + side.ordinal());
    boolean isLeft = side == Side.LEFT;
    List<Line> lines = new ArrayList<>();
    for (int row = 0; row < (shape == Shape.DENSE ? 1_500 : isLeft ? 4_000 : 300); row++) {
      int key =
          switch (shape) {
            case FEW_MATCH -> random.nextInt(isLeft ? 5_000 : 500);
            case HOT_KEY -> row % (isLeft ? 10 : 150) < (isLeft ? 7 : 1) ? 7 : random.nextInt(400);
            case DENSE -> random.nextInt(600);
          };
      lines.add(
          new Line(
              (isLeft ? "l" : "r") + row, row % 61 == 60 ? "" : "k" + key, random.nextInt(30)));
    }
    return lines;
  }

  Step step(Input right) {
    Step step =
        Step.with(right)
            .on("k")
            .withHow(how)
            .withStrategy(strategy)
            .withFirstMatch(kind == Kind.FIRST)
            .withPair(kind == Kind.PAIR || kind == Kind.NEAR_PAIR || kind == Kind.DIFF);
    return switch (kind) {
      case EQUAL, FIRST, PAIR, DIFF -> step;
      case AS_OF -> step.withAsOf("v>=v");
      case BETWEEN -> step.withBetween("v=v..upto");
      case NEAR, NEAR_PAIR -> step.withNear(List.of("v:2"));
    };
  }

  /**
   * Returns the left of the drawn step: each name is followed by that of its row of {@link #EXTRA}.
   */
  private List<Line> afterEarlierJoin(List<Line> lefts) {
    List<Line> rows = new ArrayList<>();
    for (Line left : lefts) {
      List<String> extras =
          EXTRA.stream().filter(extra -> extra.value() == left.value()).map(Line::name).toList();
      (extras.isEmpty() ? List.of("") : extras)
          .forEach(
              extra -> rows.add(new Line(left.name() + "," + extra, left.key(), left.value())));
    }
    if (earlier == How.FULL) {
      rows.add(new Line(",e3", "", 999));
    }
    return rows;
  }

  /** Returns the result's lines, in the order that --keep-order promises. */
  List<String> expected(List<Line> input, List<Line> rights) {
    List<Line> lefts = earlier == null ? input : afterEarlierJoin(input);
    Map<Line, List<Line>> partners = new HashMap<>();
    Map<String, List<Line>> rightsByKey = rights.stream().collect(Collectors.groupingBy(Line::key));
    // Only a diff matches missing keys.
    lefts.stream()
        .filter(left -> kind == Kind.DIFF || !left.key().isEmpty())
        .collect(Collectors.groupingBy(Line::key))
        .forEach((key, own) -> match(own, rightsByKey.getOrDefault(key, List.of()), partners));
    String noLeft = earlier == null ? "" : ",";
    List<String> rows = new ArrayList<>();
    Set<Line> matched = new HashSet<>();
    for (Line left : lefts) {
      List<Line> own = partners.getOrDefault(left, List.of());
      matched.addAll(own);
      for (Line right : (own.isEmpty() && how != How.INNER) ? List.of(Line.ABSENT) : own) {
        if (kind != Kind.DIFF) {
          rows.add(left.name() + "," + right.name() + looked(right));
        } else if (right.equals(Line.ABSENT)) {
          rows.add("removed," + left.key() + ",,,");
        } else if (left.value() != right.value()) {
          rows.add("changed,%s,v,%d,%d".formatted(left.key(), left.value(), right.value()));
        }
      }
    }
    for (Line right : how == How.FULL ? rights : List.<Line>of()) {
      if (!matched.contains(right)) {
        rows.add(
            kind == Kind.DIFF
                ? "added," + right.key() + ",,,"
                : noLeft + "," + right.name() + looked(right));
      }
    }
    return rows;
  }

  /** The later lookup has one row, for the right's second. */
  private String looked(Line right) {
    return later ? (right.name().equals("r1") ? ",found" : ",") : "";
  }

  /** Finds the partners of one key's left rows, by trying every pair. */
  private void match(List<Line> lefts, List<Line> rights, Map<Line, List<Line>> partners) {
    if (kind == Kind.NEAR_PAIR) {
      pairClosest(lefts, rights, partners);
      return;
    }
    for (int rank = 0; rank < lefts.size(); rank++) {
      int value = lefts.get(rank).value();
      Stream<Line> all = rights.stream();
      Stream<Line> chosen =
          switch (kind) {
            case EQUAL -> all;
            case FIRST -> all.limit(1);
            case PAIR, DIFF -> all.skip(rank).limit(1);
            case AS_OF ->
                all
                    .filter(right -> right.value() <= value)
                    .reduce((best, next) -> next.value() >= best.value() ? next : best)
                    .stream();
            case BETWEEN ->
                all.filter(right -> right.value() <= value && value <= right.value() + 5);
            case NEAR, NEAR_PAIR -> all.filter(right -> Math.abs(right.value() - value) <= 2);
          };
      partners.put(lefts.get(rank), chosen.toList());
    }
  }

  private static void pairClosest(
      List<Line> lefts, List<Line> rights, Map<Line, List<Line>> partners) {
    Set<Line> taken = new HashSet<>();
    for (int gap = 0; gap <= 2; gap++) {
      for (Line left : lefts) {
        for (Line right : rights) {
          if (Math.abs(left.value() - right.value()) == gap
              && !partners.containsKey(left)
              && taken.add(right)) {
            partners.put(left, List.of(right));
          }
        }
      }
    }
  }
}
