package dev.joist.physical;

import dev.joist.kernel.join.OutputKind;
import dev.joist.logical.JoinNode;
import dev.joist.output.OutputPlan;
import java.util.List;
import java.util.Map;

/**
 * How one join runs.
 *
 * @param node what it computes
 * @param spec what the workers need of that
 * @param outputs what it publishes
 * @param profiling whether its keys are examined too
 * @param decisions what the rules decided about it
 */
public record JoinPlan(
    JoinNode node,
    JoinSpec spec,
    Map<OutputKind, OutputPlan> outputs,
    Profiling profiling,
    List<Decision> decisions) {
  /** Whether a profile of the keys is made, which finds repeated keys and near misses. */
  public enum Profiling {
    NONE,
    /** The join runs, and the profile reads the keys that it wrote aside. */
    BESIDE_JOIN,
    /** The profile reads the sides, and its counts stand for the join's. */
    INSTEAD_OF_JOIN
  }

  public int number() {
    return node.number();
  }

  public boolean profilesKeys() {
    return profiling != Profiling.NONE;
  }
}
