package dev.joist.kernel.reconcile;

import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.PairJoin;
import dev.joist.kernel.join.PartitionJoin;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Row;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gives a key's nth left row its nth right row.
 *
 * @param selection says whether keys must be unique. Then the left's unmatched keys are held too,
 *     to find their repeats.
 */
public record PairAlgorithm(Selection.OneToOne selection) implements JoinAlgorithm {
  @Override
  public String name() {
    return "pairing in file order";
  }

  @Override
  public Needs needs() {
    return new Needs(
        Set.of(),
        /* holdsBothSides= */ selection.uniqueKeys(),
        /* keysDecide= */ false,
        /* mayFilter= */ false,
        /* pairsInOrder= */ false,
        /* cutsByValue= */ false,
        /* bytesPerRow= */ 0);
  }

  @Override
  public PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills) {
    return new PartitionJoin(
        condition, out, maxBytes, spills, new PairJoin(condition, selection.uniqueKeys(), out));
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    new ReferencePairJoin(condition, List.of(), lefts, rights).join(out);
  }
}
