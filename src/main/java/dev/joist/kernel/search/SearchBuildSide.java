package dev.joist.kernel.search;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.join.BuildSide;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.JoinMatcher;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.join.PairTest;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The right's rows in memory, with the index of a {@link CandidateSearch}. */
final class SearchBuildSide implements BuildSide {
  private final JoinCondition condition;
  private final SearchAlgorithm algorithm;
  private final NumberedRows rows;
  private @Nullable Supplier<CandidateSearch.Finder> finders;

  SearchBuildSide(JoinCondition condition, SearchAlgorithm algorithm) {
    this.condition = condition;
    this.algorithm = algorithm;
    rows = new NumberedRows(condition);
  }

  @Override
  public boolean tryLoad(List<Slice> slices, long maxBytes, int threads) throws IOException {
    finders = null;
    if (!rows.tryLoad(slices, maxBytes, threads)) {
      return false;
    }
    finders = algorithm.search().index(condition, rows);
    return true;
  }

  Prober newProber(PairTest test) {
    return new Prober(condition, algorithm.search(), rows, requireNonNull(finders).get(), test);
  }

  @Override
  public JoinMatcher newMatcher() {
    return new SearchMatcher(
        condition,
        rows,
        newProber(new PairTest(condition)),
        Selectors.of(condition, reduction -> reduction.open(new SlotWords())));
  }
}
