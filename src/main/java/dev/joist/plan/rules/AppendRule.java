package dev.joist.plan.rules;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.join.OutputKind;
import dev.joist.logical.ScanNode;
import dev.joist.physical.Decision;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinPlan;
import dev.joist.physical.Plan;
import dev.joist.physical.ScanTask;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether tasks append their rows to the result's one file, which saves copying their
 * fragments there afterwards.
 *
 * @param workers the runner's workers
 * @param folders the run's folders
 * @param splitBytes the size of a split that the user gave, if any
 */
public record AppendRule(Workers workers, RunFolders folders, @Nullable Long splitBytes) {
  public Optional<Plan.AppendedResult> apply(
      Plan.Goal goal, List<List<JoinPlan>> fusions, List<Decision> log) {
    if (goal == Plan.Goal.CHECK) {
      return Optional.empty();
    }
    List<JoinPlan> together = fusions.get(fusions.size() - 1);
    JoinPlan last = together.get(together.size() - 1);
    Optional<byte[]> prefix =
        requireNonNull(last.outputs().get(OutputKind.RESULT)).sink().appendablePrefix();
    return appends(prefix.isPresent(), together.get(0), new Verdict("Appending to the result", log))
        ? Optional.of(new Plan.AppendedResult(last.number(), prefix.orElseThrow()))
        : Optional.empty();
  }

  private boolean appends(boolean isAppendable, JoinPlan first, Verdict verdict) {
    if (!isAppendable) {
      return verdict.notApplied("it is not one file of uncompressed lines");
    }
    if (workers.deployment() != Workers.Deployment.LOCAL) {
      return verdict.notApplied("only the local runner starts tasks in their order");
    }
    if (folders.stagesInObjectStore()) {
      return verdict.notApplied("an object store cannot append");
    }
    return hasLongTurns(first)
        ? verdict.notApplied(
            "several large files cannot be split, so their tasks would wait for each other")
        : verdict.applied("it is one file of uncompressed lines");
  }

  /** Returns whether a task would make more rows than it can hold until it is its turn. */
  private boolean hasLongTurns(JoinPlan join) {
    if (!(join.spec().distribution() instanceof JoinDistribution.Broadcast broadcast
        && join.node().side(broadcast.side().other()).from() instanceof ScanNode probe)) {
      return false;
    }
    List<ScanTask> tasks =
        ScanTask.ofInput(probe.number(), probe.source(), workers.turnTaskBytes(), splitBytes);
    long heldBytes = workers.maxHeldOutputBytes() / workers.parallelism();
    return tasks.size() > 1 && tasks.stream().anyMatch(task -> task.dataBytes() > heldBytes);
  }
}
