package dev.joist.kernel.reconcile;

import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.PartitionJoin;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.join.ValueCuts;
import dev.joist.kernel.row.Row;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Matches the rows of a key whose values are near, by sorting both sides.
 *
 * @param distances how far apart the values of each compared cell may be, in seconds for times
 */
public record BandAlgorithm(List<BigDecimal> distances) implements JoinAlgorithm {
  /** For a row's offset, its key's number, its window of candidates and its rank in a sort. */
  private static final int BYTES_PER_ROW = 48;

  @Override
  public String name() {
    return "band join";
  }

  @Override
  public Needs needs() {
    return new Needs(
        Set.of(),
        /* holdsBothSides= */ true,
        /* keysDecide= */ false,
        /* mayFilter= */ false,
        /* pairsInOrder= */ false,
        /* cutsByValue= */ true,
        BYTES_PER_ROW + Long.BYTES * distances.size());
  }

  @Override
  public ValueCuts valueCuts() {
    return new BandCuts(new Gaps(distances));
  }

  @Override
  public PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills) {
    return new PartitionJoin(
        condition,
        out,
        maxBytes,
        spills,
        new NearJoin(condition, distances, out, maxBytes, spills));
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    new ReferencePairJoin(condition, distances, lefts, rights).join(out);
  }
}
