package dev.joist.physical;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.join.OutputKind;
import dev.joist.logical.JoinNode;
import dev.joist.output.OutputPlan;
import dev.joist.table.RowSink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How one join runs.
 *
 * @param node what it computes
 * @param spec what the workers need of that
 * @param outputs what it publishes
 * @param profiling whether its keys are examined too
 * @param decisions what the rules decided about it
 * @param cascade what follows its own matching, if it is joined in passes
 */
public record JoinPlan(
    JoinNode node,
    JoinSpec spec,
    Map<OutputKind, OutputPlan> outputs,
    Profiling profiling,
    List<Decision> decisions,
    Optional<CascadePlan> cascade) {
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

  /** Returns where one kind of its rows goes in the end. */
  public RowSink sink(OutputKind kind) {
    return requireNonNull(cascade.map(CascadePlan::sinks).orElse(spec.sinks()).get(kind));
  }

  /** Returns each of its passes: itself, and any later ones. */
  public List<JoinPlan> passes() {
    return Stream.concat(Stream.of(this), cascade.stream().flatMap(more -> more.later().stream()))
        .toList();
  }
}
