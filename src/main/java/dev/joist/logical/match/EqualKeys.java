package dev.joist.logical.match;

import dev.joist.kernel.join.HashAlgorithm;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.reconcile.PairAlgorithm;
import dev.joist.kernel.reduce.KeyReductionAlgorithm;
import dev.joist.kernel.search.SameKeySearch;
import dev.joist.kernel.search.SearchAlgorithm;
import dev.joist.report.Condition;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every right row that has the key. */
record EqualKeys() implements Candidates {
  @Override
  public List<ComparedColumns> compared() {
    return List.of();
  }

  @Override
  public JoinAlgorithm algorithm(Selection selection) {
    return selection instanceof Selection.OneToOne pairing
        ? new PairAlgorithm(pairing)
        : new HashAlgorithm(selection);
  }

  @Override
  public JoinAlgorithm pairwise(Selection selection) {
    return new SearchAlgorithm(new SameKeySearch(), selection);
  }

  @Override
  public JoinAlgorithm reducingRight(Selection selection, int slotBytes) {
    return new KeyReductionAlgorithm(slotBytes);
  }

  @Override
  public @Nullable Condition describe() {
    return null;
  }

  @Override
  public Optional<List<BigDecimal>> distancesOfSets() {
    return Optional.of(List.of());
  }
}
