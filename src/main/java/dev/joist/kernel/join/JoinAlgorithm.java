package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.row.Row;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;

/**
 * An algorithm that finds the partners of rows. The planner and the pipeline use it only through
 * this interface.
 */
public interface JoinAlgorithm extends Serializable {
  /** Returns what a plan calls it. */
  String name();

  Needs needs();

  /**
   * Returns whether a task may first reduce its own right rows of each key to one partial result.
   */
  default boolean takesPartials() {
    return false;
  }

  /** Returns the rule by which the rows of a side that has this key are brought together. */
  default KeyRule partitionKey(KeyRule key) {
    return key;
  }

  /** Returns an empty table for one of the sides that it {@link Needs#mayBuild}. */
  default BuildSide newBuildSide(JoinCondition condition, Side side) {
    throw new IllegalStateException(name() + " builds no table");
  }

  /** Returns, for one task, where a join may be cut, if it {@link Needs#cutsByValue}. */
  default ValueCuts valueCuts() {
    throw new IllegalStateException(name() + " cannot be cut by value");
  }

  /**
   * Returns what joins the partitions of a shuffle, for one task.
   *
   * @param maxBytes the memory that it may hold
   * @param spills where it keeps what does not fit in that
   */
  PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills);

  /**
   * Joins the rows of one key in the simplest way that its definition allows. The cogroup strategy
   * uses this, and tests compare the other strategies with it. The rows are in file order.
   */
  void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException;
}
