package dev.joist.kernel.similar;

import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.stats.JoinStats;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gives a left row the right row that is most likely the same thing. Its scores depend on all the
 * rows of both sides, so it joins no partition by itself, and has steps of its own in the pipeline.
 */
public record LikeAlgorithm(LikeRules rules) implements JoinAlgorithm {
  @Override
  public String name() {
    return "search of an index of similar values";
  }

  @Override
  public Needs needs() {
    return new Needs(
        Set.of(),
        /* holdsBothSides= */ false,
        /* keysDecide= */ false,
        /* mayFilter= */ false,
        /* pairsInOrder= */ true,
        /* cutsByValue= */ false,
        Shard.BYTES_PER_ROW);
  }

  /** Returns the judge of one task, which tells the stats of any bad value. */
  public Judge newJudge(
      JoinCondition condition,
      Table left,
      Table right,
      Survey survey,
      Survey.Memory memory,
      JoinStats stats) {
    return new Judge(
        left, right, rules, Conditions.of(condition, rules.distances(), stats), survey, memory);
  }

  @Override
  public PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills) {
    throw new IllegalStateException(name() + " is never shuffled");
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out) {
    throw new IllegalStateException(name() + " is never grouped by its key");
  }
}
