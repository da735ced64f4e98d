package dev.joist.kernel.search;

import dev.joist.job.Side;
import dev.joist.kernel.join.BuildSide;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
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
 * Looks at each candidate pair. It costs the candidates of each left row, and never stores them.
 */
public record SearchAlgorithm(CandidateSearch search, Selection selection)
    implements JoinAlgorithm {
  @Override
  public String name() {
    return search.name();
  }

  /** Which rows are still free depends on every earlier left row of the key. */
  @Override
  public Needs needs() {
    return new Needs(
        selection instanceof Selection.OneToOne ? Set.of() : Set.of(Side.RIGHT),
        /* holdsBothSides= */ false,
        /* keysDecide= */ false,
        /* mayFilter= */ false,
        /* pairsInOrder= */ false,
        /* cutsByValue= */ false,
        search.bytesPerRow());
  }

  @Override
  public BuildSide newBuildSide(JoinCondition condition, Side side) {
    return new SearchBuildSide(condition, this);
  }

  @Override
  public PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills) {
    return PartitionJoin.buildingRight(
        condition,
        out,
        maxBytes,
        spills,
        (left, right) ->
            new SpilledSearch(condition, this, out, maxBytes, spills).join(left, right));
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    new ReferenceSearch(condition, this, rights).join(lefts, out);
  }
}
