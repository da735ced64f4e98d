package dev.joist.kernel.sweep;

import dev.joist.job.Side;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.join.BuildSide;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.SortedBuildSide;
import dev.joist.kernel.join.SortedIndex;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.join.ValueCuts;
import dev.joist.kernel.row.Row;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Matches a left row's value against the sorted values of its key on the right: in a {@link
 * SortedIndex} if those fit in memory, and else by a {@link SweepJoin}.
 *
 * @param range which of the right's values match
 */
public record AsOfAlgorithm(RangeCondition.AsOf range) implements JoinAlgorithm {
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
        /* cutsByValue= */ true,
        SortedIndex.extraBytesPerRow(range));
  }

  @Override
  public BuildSide newBuildSide(JoinCondition condition, Side side) {
    return new SortedBuildSide(condition, range);
  }

  @Override
  public ValueCuts valueCuts() {
    return new AsOfCuts(range);
  }

  @Override
  public PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills) {
    return new SweepJoin(condition, range, out, maxBytes, spills);
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    new ReferenceAsOfJoin(condition, range).join(lefts, rights, out);
  }
}
