package dev.joist.physical;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.join.OutputTemplates;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.resources.Partitioning;
import dev.joist.table.RowSink;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the workers need to know of one join.
 *
 * @param number its number in the job, from 0
 * @param condition which rows match
 * @param templates what is written of them
 * @param diff how they are compared, if the result is their differences
 * @param sinks where each kind of output goes. Only the last join's result is published.
 * @param maxOutputRows with more rows than this its result is only counted
 * @param distribution how its sides meet
 * @param keyPartitioning the partitions for a profile of its keys
 */
public record JoinSpec(
    int number,
    JoinCondition condition,
    OutputTemplates templates,
    @Nullable DiffRule diff,
    Map<OutputKind, RowSink> sinks,
    long maxOutputRows,
    JoinDistribution distribution,
    Partitioning keyPartitioning)
    implements Serializable {

  public JoinSpec withDistribution(JoinDistribution other) {
    return new JoinSpec(
        number, condition, templates, diff, sinks, maxOutputRows, other, keyPartitioning);
  }

  /** Returns its condition for rows as they are shuffled, with their ids if it needs them. */
  public JoinCondition shuffledCondition() {
    Ordering ordering = distribution.ordering();
    return ordering == null ? condition : condition.withRowIds(ordering.rightHasIds());
  }

  /** Returns its distribution, if that is a shuffle. */
  public JoinDistribution.Shuffle shuffle() {
    return (JoinDistribution.Shuffle) distribution;
  }
}
