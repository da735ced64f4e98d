package dev.joist.physical;

import dev.joist.job.Side;
import dev.joist.kernel.join.Emitter;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.join.OutputTemplates;
import dev.joist.kernel.pass.PassRole;
import dev.joist.resources.Partitioning;
import dev.joist.table.RowSink;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the workers need to know of one join.
 *
 * @param number its number in the job, from 0
 * @param condition which rows match
 * @param templates what is written of them
 * @param emitter what is made of the matches
 * @param sinks where each kind of output goes
 * @param maxOutputRows with more rows than this its result is only counted
 * @param distribution how its sides meet
 * @param forwardsColumns whether the left's columns go to the result's writer as they were read
 * @param combining how the right is reduced as it is read, if it is
 * @param fingerprinting how equal rows are kept out of its shuffle, if they are
 * @param keyPartitioning the partitions for a profile of its keys
 * @param recordedKeys where each side's keys are written aside for that profile, if they are
 * @param ids which ids its rows are given as they are read, if any
 * @param pass its part in its join, if that is joined in passes
 * @param lists the rows that reports list
 */
public record JoinSpec(
    int number,
    JoinCondition condition,
    OutputTemplates templates,
    Emitter emitter,
    Map<OutputKind, RowSink> sinks,
    long maxOutputRows,
    JoinDistribution distribution,
    boolean forwardsColumns,
    @Nullable Combining combining,
    @Nullable Fingerprinting fingerprinting,
    Partitioning keyPartitioning,
    Map<Side, KeyRecording> recordedKeys,
    @Nullable Ordering ids,
    @Nullable PassRole pass,
    List<ListSpec> lists)
    implements Serializable {

  /** Returns its condition for rows as they are shuffled, with their ids if it needs them. */
  public JoinCondition shuffledCondition() {
    Ordering ordering = distribution.ordering();
    return ordering == null ? condition : condition.withRowIds(ordering.rightHasIds());
  }

  /** Returns its distribution, if that is a shuffle. */
  public JoinDistribution.Shuffle shuffle() {
    return (JoinDistribution.Shuffle) distribution;
  }

  /** Returns what the pass that feeds the join makes of one side's rows. */
  public ScanOutput scanOutput(Side side) {
    return new ScanOutput(
        condition.layout(side),
        recordedKeys.get(side),
        ids == null ? null : new ScanOutput.Ids(ids, side));
  }

  /**
   * Returns its condition for a profile of the keys, which needs them even where one task joins all
   * the rows.
   */
  public JoinCondition profiledCondition() {
    KeyRecording left = recordedKeys.get(Side.LEFT);
    KeyRecording right = recordedKeys.get(Side.RIGHT);
    return left == null || right == null ? condition : condition.withKeys(left.key(), right.key());
  }

  /**
   * Returns it for a step that matches nothing, and writes rows that have been counted to these
   * sinks.
   */
  public JoinSpec writingTo(Map<OutputKind, RowSink> others) {
    return new JoinSpec(
        number,
        condition,
        templates,
        emitter,
        others,
        Long.MAX_VALUE,
        new JoinDistribution.Cogroup(null),
        false,
        null,
        null,
        keyPartitioning,
        Map.of(),
        null,
        null,
        List.of());
  }
}
