package dev.joist.kernel.search;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.JoinMatcher;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.join.PairTest;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Joins the rows of one key by trying every pair, with no index. Tests compare the faster joins
 * with it, so it stays simple.
 */
final class ReferenceSearch {
  private final JoinCondition condition;
  private final SearchAlgorithm algorithm;
  private final List<Row> rights;

  /** A join with right rows that are in file order, and can all match. */
  ReferenceSearch(JoinCondition condition, SearchAlgorithm algorithm, List<Row> rights) {
    this.condition = condition;
    this.algorithm = algorithm;
    this.rights = rights;
  }

  void join(List<Row> lefts, MatchConsumer out) throws IOException {
    NumberedRows table = new NumberedRows(condition);
    table.tryLoad(List.of(Slice.of(rights)), Long.MAX_VALUE, 1);
    Prober prober =
        new Prober(condition, algorithm.search(), table, this::find, new PairTest(condition));
    JoinMatcher matcher =
        new SearchMatcher(
            condition,
            table,
            prober,
            Selectors.of(condition, reduction -> reduction.open(new SlotWords())));
    RowBatch batch = condition.left().newBatch();
    Slice.forEach(
        List.of(Slice.of(lefts)),
        new Bytes(),
        encoded -> batch.readAll(encoded, rows -> matcher.probe(rows, out)));
    matcher.finishBuildSide(out);
  }

  private void find(
      RowBatch lefts, int row, int group, IntPredicate passes, CandidateSearch.Found out)
      throws IOException {
    Row left = condition.left().newRow();
    left.read(lefts.keyBytes(), lefts.start(row));
    CandidateSearch search = algorithm.search();
    Stream<Integer> candidates =
        IntStream.range(0, rights.size())
            .filter(right -> search.admits(condition, left, rights.get(right)))
            .boxed();
    CandidateSearch.Nearness nearness = search.nearness(condition).orElse(null);
    if (nearness != null) {
      Comparator<Integer> order =
          (one, other) -> nearness.compare(left, rights.get(one), one, rights.get(other), other);
      List<Integer> sorted = candidates.sorted(order).toList();
      Optional<Integer> nearest = sorted.stream().filter(passes::test).findFirst();
      candidates =
          sorted.stream()
              .filter(
                  right ->
                      nearest.isPresent()
                          && order.compare(right, nearest.get()) == 0
                          && passes.test(right));
    }
    for (int right : candidates.toList()) {
      out.accept(right);
    }
  }
}
