package dev.joist.plan;

import static java.util.Objects.requireNonNull;

import dev.joist.commit.Destination;
import dev.joist.job.Job;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.join.OutputKind;
import dev.joist.output.JobOutputs;
import dev.joist.output.OutputPlan;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinSpec;
import dev.joist.physical.ScanTask;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import dev.joist.source.InputPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * A job that is known to be possible, with all that was decided about it.
 *
 * @param job what was asked for
 * @param goal whether its rows are wanted
 * @param workers the runner's workers
 * @param inputs the inputs, in order
 * @param joins the joins, in order
 * @param rejects where bad rows go, if they do not stop the run
 * @param reports where the report goes
 * @param folders the run's folders
 * @param shortcuts those that it takes
 */
public record Plan(
    Job job,
    Goal goal,
    Workers workers,
    List<InputPlan> inputs,
    List<JoinPlan> joins,
    Optional<OutputPlan> rejects,
    List<Destination> reports,
    RunFolders folders,
    Set<Shortcut> shortcuts) {
  /** A saving that may prove impossible as the pipeline runs. It then runs again, without it. */
  public enum Shortcut {
    /** Splits guess their first record, so that no survey reads the files beforehand. */
    GUESS_BOUNDARIES,
    /** A broadcast join probes with the rows of the broadcast before it as they are made. */
    FUSE_JOINS;

    /** Guessing splits share their line counts, and YARN allows a driver no second pipeline. */
    static Set<Shortcut> allowedOn(Workers workers) {
      return workers.runsTasksOnce() ? Set.of(values()) : Set.of(FUSE_JOINS);
    }
  }

  /** What a run is for. */
  public enum Goal {
    JOIN,
    /** The last join is only counted, and no rows are published. */
    CHECK
  }

  /**
   * Returns whether the keys are examined too: for a check or a page, unless they alone say little
   * of the join, and to see that they are unique.
   */
  public boolean profilesKeys(JoinSpec join) {
    return profilesKeys(job, goal, joins.get(join.number()).step());
  }

  static boolean profilesKeys(Job job, Goal goal, Step step) {
    return !step.unique().isEmpty()
        || ((goal == Goal.CHECK || job.reports().stream().anyMatch(JobOutputs::isHtml))
            && !step.leftOn().isEmpty()
            && !job.isDiff());
  }

  /** Returns whether a profile of a join's keys gives all that its report has. */
  static boolean keysCanCount(Job job, Step step) {
    return !job.isDiff()
        && !step.pair()
        && step.sum().isEmpty()
        && !CurrencyColumns.anyInKey(step)
        && Comparison.all(step).isEmpty()
        && !JoinKeys.mayRefuse(job, step);
  }

  /**
   * Returns the joins that match their rows: all but a check's last, if its keys alone can count
   * it.
   */
  public List<JoinPlan> joinsThatRun() {
    int last = joins.size() - 1;
    return goal == Goal.JOIN || !keysCanCount(job, joins.get(last).step())
        ? joins
        : joins.subList(0, last);
  }

  /** Returns the joins that run, in stages: those of one stage share their tasks. */
  public List<List<JoinSpec>> stages() {
    List<List<JoinSpec>> stages = new ArrayList<>();
    // What is left for the tables of the stage so far; negative if it is no broadcast.
    long freeBytes = -1;
    for (JoinPlan join : joinsThatRun()) {
      long bytes =
          join.spec().distribution() instanceof JoinDistribution.Broadcast broadcast
              ? broadcast.tableBytes()
              : Long.MAX_VALUE;
      if (bytes > freeBytes || !shortcuts.contains(Shortcut.FUSE_JOINS)) {
        stages.add(new ArrayList<>());
        freeBytes = workers.worthSharingBytes();
      }
      stages.get(stages.size() - 1).add(join.spec());
      freeBytes -= bytes;
    }
    return stages;
  }

  /** Returns what the result's file begins with, if tasks append their rows straight to that. */
  public Optional<byte[]> appendedResultPrefix() {
    return workers.deployment() == Workers.Deployment.LOCAL
            && goal == Goal.JOIN
            && !folders.stagesInObjectStore()
            && !hasLongTurns()
        ? requireNonNull(joins.get(joins.size() - 1).outputs().get(OutputKind.RESULT))
            .sink()
            .appendablePrefix()
        : Optional.empty();
  }

  /**
   * Returns whether tasks would wait for each other, because their rows are too many to hold until
   * it is their turn. So it is with several large files that cannot be split.
   */
  private boolean hasLongTurns() {
    if (stages().size() > 1
        || !(joins.get(0).spec().distribution() instanceof JoinDistribution.Broadcast broadcast)) {
      return false;
    }
    int probe = broadcast.side() == Side.LEFT ? 1 : 0;
    List<ScanTask> tasks =
        ScanTask.ofInput(probe, inputs.get(probe), workers.turnTaskBytes(), job.splitSize());
    long heldBytes = workers.maxHeldOutputBytes() / workers.parallelism();
    return tasks.size() > 1 && tasks.stream().anyMatch(task -> task.dataBytes() > heldBytes);
  }

  /** Returns the data that one task of a broadcast reads from its large side, if it takes turns. */
  public OptionalLong turnTaskBytes(int join) {
    List<List<JoinSpec>> stages = stages();
    return appendedResultPrefix().isPresent()
            && stages.get(stages.size() - 1).get(0).number() == join
            && joins.get(join).spec().distribution() instanceof JoinDistribution.Broadcast
        ? OptionalLong.of(workers.turnTaskBytes())
        : OptionalLong.empty();
  }

  /** Returns the tasks that read an input. They are made anew, as they may name many files. */
  public List<ScanTask> tasks(int number) {
    InputPlan input = inputs.get(number);
    JoinDistribution distribution = joins.get(Math.max(0, number - 1)).spec().distribution();
    long bytes = input.size().dataBytes();
    long taskBytes =
        distribution.probesInPlace(number == 0 ? Side.LEFT : Side.RIGHT)
                && !joinsThatRun().isEmpty()
            ? Math.min(turnTaskBytes(0).orElse(Long.MAX_VALUE), workers.probeTaskBytes(bytes))
            : workers.blockTaskBytes(bytes);
    return ScanTask.ofInput(number, input, taskBytes, job.splitSize());
  }

  /** Returns this plan without a shortcut. */
  public Plan without(Shortcut shortcut) {
    Set<Shortcut> others = new HashSet<>(shortcuts);
    others.remove(shortcut);
    return new Plan(job, goal, workers, inputs, joins, rejects, reports, folders, others);
  }

  /**
   * Returns the plan to try after the tables of these joins did not fit. A table that had all the
   * memory to itself is given up for a shuffle.
   */
  public Plan afterOversized(Set<Integer> numbers) {
    List<JoinPlan> changed = new ArrayList<>(joins);
    for (List<JoinSpec> stage : stages()) {
      if (stage.stream().anyMatch(join -> numbers.contains(join.number()))) {
        if (stage.size() > 1) {
          return without(Shortcut.FUSE_JOINS);
        }
        changed.set(stage.get(0).number(), joins.get(stage.get(0).number()).shuffled());
      }
    }
    return new Plan(
        job, goal, workers, inputs, List.copyOf(changed), rejects, reports, folders, shortcuts);
  }

  /** Fails, naming the file, if an input is no longer as it was planned. */
  public void checkInputsUnchanged() throws IOException {
    for (InputPlan input : inputs) {
      input.checkUnchanged();
    }
  }
}
