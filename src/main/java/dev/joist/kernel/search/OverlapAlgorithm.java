package dev.joist.kernel.search;

import dev.joist.job.Side;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.join.BuildSide;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.PartitionJoin;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.SortedBuildSide;
import dev.joist.kernel.join.SortedIndex;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Row;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Matches ranges through a {@link SortedIndex} of the right's, which counts a left row's matches
 * without listing them. A key that does not fit in memory is joined chunk by chunk.
 */
public record OverlapAlgorithm(RangeCondition.Overlap overlap) implements JoinAlgorithm {
  @Override
  public String name() {
    return "search of sorted values";
  }

  @Override
  public Needs needs() {
    return new Needs(
        Set.of(Side.RIGHT),
        /* holdsBothSides= */ false,
        /* keysDecide= */ false,
        /* mayFilter= */ false,
        /* pairsInOrder= */ false,
        /* cutsByValue= */ false,
        SortedIndex.extraBytesPerRow(overlap));
  }

  @Override
  public BuildSide newBuildSide(JoinCondition condition, Side side) {
    return new SortedBuildSide(condition, overlap);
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
            new SpilledOverlap(condition, overlap, out).join(left, right, maxBytes, spills));
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    new SearchAlgorithm(new RangeSearch(overlap), condition.selection())
        .joinByDefinition(condition, lefts, rights, out);
  }
}
