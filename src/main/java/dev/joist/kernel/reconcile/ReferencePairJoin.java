package dev.joist.kernel.reconcile;

import dev.joist.job.Side;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.PairTest;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The reference implementation of pairing and of band joins, for one key's rows. Tests compare the
 * faster joins with it, so it stays simple.
 */
final class ReferencePairJoin {
  private final JoinCondition condition;
  private final List<Row> lefts;
  private final List<Row> rights;
  private final Gaps gaps;

  private record Pair(int left, int right) {}

  /** Takes the rows of one key, in file order. All of them must be able to match. */
  ReferencePairJoin(
      JoinCondition condition, List<BigDecimal> distances, List<Row> lefts, List<Row> rights) {
    this.condition = condition;
    this.lefts = lefts;
    this.rights = rights;
    gaps = new Gaps(distances);
  }

  void join(MatchConsumer out) throws IOException {
    boolean uniqueKeys =
        condition.selection() instanceof Selection.OneToOne pairing && pairing.uniqueKeys();
    List<Pair> candidates = candidates(out.stats());
    boolean[][] hasCandidate = {new boolean[lefts.size()], new boolean[rights.size()]};
    long[][] matches = {new long[lefts.size()], new long[rights.size()]};
    for (Pair pair : candidates) {
      hasCandidate[0][pair.left()] = true;
      hasCandidate[1][pair.right()] = true;
      if (!(condition.selection() instanceof Selection.OneToOne)
          || matches[0][pair.left()] + matches[1][pair.right()] == 0) {
        long earlier = matches[0][pair.left()]++;
        matches[1][pair.right()]++;
        if (condition.pairsOf(earlier + 1) > condition.pairsOf(earlier) && out.wantsPairs(1)) {
          out.pair(lefts.get(pair.left()), rights.get(pair.right()));
        }
      }
    }
    for (Side side : Side.values()) {
      List<Row> rows = side == Side.LEFT ? lefts : rights;
      for (int i = 0; i < rows.size(); i++) {
        boolean couldMatch =
            gaps.parts() == 0 ? !candidates.isEmpty() : hasCandidate[side.ordinal()][i];
        if (uniqueKeys ? i > 0 : couldMatch && matches[side.ordinal()][i] == 0) {
          out.stats().countSurplus(side, rows.get(i));
        } else if (!couldMatch && side == Side.LEFT && gaps.parts() > 0) {
          out.stats().countMiss(!rights.isEmpty() || !condition.hasKey());
        }
        out.complete(side, rows.get(i), matches[side.ordinal()][i]);
      }
    }
  }

  /** Returns them in the order in which they are taken. */
  private List<Pair> candidates(JoinStats stats) {
    if (gaps.parts() == 0) {
      return IntStream.range(0, Math.min(lefts.size(), rights.size()))
          .mapToObj(i -> new Pair(i, i))
          .toList();
    }
    List<Pair> pairs = new ArrayList<>();
    PairTest test = new PairTest(condition);
    for (int left = 0; left < lefts.size(); left++) {
      for (int right = 0; right < rights.size(); right++) {
        Pair pair = new Pair(left, right);
        if (IntStream.range(0, gaps.parts())
                .allMatch(
                    part ->
                        gaps.isNear(
                            part, value(Side.LEFT, pair, part), value(Side.RIGHT, pair, part)))
            && test.passes(lefts.get(left), rights.get(right), stats)) {
          pairs.add(pair);
        }
      }
    }
    if (condition.selection() instanceof Selection.OneToOne) {
      pairs.sort(this::compareGaps);
    }
    return pairs;
  }

  private int compareGaps(Pair one, Pair other) {
    int order = 0;
    for (int part = 0; part < gaps.parts() && order == 0; part++) {
      order =
          SortValue.compareGaps(
              value(Side.LEFT, one, part),
              value(Side.RIGHT, one, part),
              value(Side.LEFT, other, part),
              value(Side.RIGHT, other, part));
    }
    return order;
  }

  private SortValue value(Side side, Pair pair, int part) {
    Row row = side == Side.LEFT ? lefts.get(pair.left()) : rights.get(pair.right());
    return new SortValue()
        .read(row.bytes(), row.cell(condition.layout(side).comparedCells().get(part)));
  }
}
