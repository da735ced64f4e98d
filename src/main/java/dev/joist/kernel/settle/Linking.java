package dev.joist.kernel.settle;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import java.io.Serializable;
import java.util.List;

/**
 * How rows are linked, before anything is chosen or added up.
 *
 * @param finder finds all the pairs among rows of one key each
 * @param leftLists for each part of the left's key, the cell that lists its values. There are none
 *     if every row of both sides has one key.
 * @param rightLists likewise
 */
public record Linking(
    JoinAlgorithm finder, List<RowLayout.Cell> leftLists, List<RowLayout.Cell> rightLists)
    implements Serializable {
  RowKeys keys(JoinCondition condition, Side side) {
    return new RowKeys(condition.layout(side), side == Side.LEFT ? leftLists : rightLists);
  }

  /** Rows that have several keys belong to no one partition, so one task links them all. */
  KeyRule partitionKey(KeyRule key) {
    return leftLists.isEmpty() ? key : key.withLabelOnly(true);
  }
}
