package dev.joist.kernel.reduce;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.BuildSide;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.PartitionJoin;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.Reduction;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Matches equal keys where a {@link Reduction} reads only the right. Each key's rows are reduced
 * once, however many left rows have it.
 *
 * @param slotBytes that of the reduction
 */
public record KeyReductionAlgorithm(int slotBytes) implements JoinAlgorithm {
  @Override
  public String name() {
    return "hash join with the right reduced by key";
  }

  @Override
  public Needs needs() {
    return new Needs(
        Set.of(Side.RIGHT),
        /* holdsBothSides= */ false,
        /* keysDecide= */ false,
        /* mayFilter= */ false,
        /* pairsInOrder= */ true,
        /* cutsByValue= */ false,
        ReducedTable.BYTES_PER_ROW + 2 * slotBytes);
  }

  @Override
  public boolean takesPartials() {
    return true;
  }

  @Override
  public BuildSide newBuildSide(JoinCondition condition, Side side) {
    return new ReducedTable(condition);
  }

  @Override
  public PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills) {
    return PartitionJoin.buildingRight(
        condition,
        out,
        maxBytes,
        spills,
        (left, right) -> {
          try (Reducer reducer =
              requireNonNull(condition.reduction()).open(new SlotWords(), maxBytes / 2, spills)) {
            new OneKeyReduction(condition, reducer, out).join(left, right);
          }
        });
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    for (Row right : condition.right().key().cleans() ? rights : List.<Row>of()) {
      out.stats().compareSpellings(rights.get(0), right);
    }
    new OneKeyReduction(condition, requireNonNull(condition.reduction()).open(new SlotWords()), out)
        .join(List.of(Slice.of(lefts)), List.of(Slice.of(rights)));
  }
}
