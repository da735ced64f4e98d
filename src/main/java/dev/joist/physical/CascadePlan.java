package dev.joist.physical;

import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.pass.GroupNumbering;
import dev.joist.table.RowSink;
import dev.joist.table.StoredSink;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What runs after the first pass of a join whose rows keep their ids.
 *
 * @param later the further passes, each of which reads what the one before has left
 * @param ids the ranges of ids by which rows are sorted
 * @param unsorted the format of the rows that wait to be sorted
 * @param numbering the step that numbers the groups, if the result has any
 * @param sorting the step that puts the rows of all the passes in order, if that is wanted
 * @param sinks where each kind of output goes in the end
 */
public record CascadePlan(
    List<JoinPlan> later,
    Ordering ids,
    StoredSink unsorted,
    Optional<Numbering> numbering,
    Optional<JoinSpec> sorting,
    Map<OutputKind, RowSink> sinks) {
  /** How the numbers are put into the rows, and where those go. */
  public record Numbering(GroupNumbering groups, JoinSpec output) {}
}
