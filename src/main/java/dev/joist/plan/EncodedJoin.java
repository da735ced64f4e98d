package dev.joist.plan;

import dev.joist.job.Side;
import dev.joist.kernel.join.Emitter;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.join.OutputTemplates;
import dev.joist.kernel.pass.GroupNumbering;
import dev.joist.output.OutputPlan;
import dev.joist.physical.KeyRecording;
import dev.joist.physical.ListSpec;
import dev.joist.table.RowSink;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The bytes of one join: what its rows carry, and how its outputs are made of them. None of this
 * depends on how the join is distributed.
 *
 * @param condition each side's layout, and the algorithm
 * @param templates how the rows of each output are put together
 * @param emitter what is made of the matches
 * @param sinks where the rows of each port go, if anything takes them
 * @param outputs those of them that are published
 * @param recordedKeys where each side's keys are written aside, if they are
 * @param lists the rows that reports list
 * @param later what follows, if this is the first of a join's passes
 */
record EncodedJoin(
    JoinCondition condition,
    OutputTemplates templates,
    Emitter emitter,
    Map<OutputKind, RowSink> sinks,
    Map<OutputKind, OutputPlan> outputs,
    Map<Side, KeyRecording> recordedKeys,
    List<ListSpec> lists,
    Optional<Later> later) {
  /**
   * What follows the first pass of a join whose rows keep their ids.
   *
   * @param passes the further passes
   * @param numbering how groups get their numbers, if the result has any
   * @param sinks where the rows of each port go in the end
   */
  record Later(
      List<EncodedJoin> passes,
      Optional<GroupNumbering> numbering,
      Map<OutputKind, RowSink> sinks) {}
}
