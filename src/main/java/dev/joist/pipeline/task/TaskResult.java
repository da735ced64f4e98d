package dev.joist.pipeline.task;

import dev.joist.table.audit.DataFault;
import java.io.Serializable;
import java.util.Optional;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/**
 * What one or more tasks did. Results are pipeline elements, so the runner ensures that each task's
 * result is added exactly once, despite retries. The sum of them all is the run's manifest.
 */
public final class TaskResult implements Serializable {
  public static final Coder<TaskResult> CODER = new SerializedCoder<>(TaskResult.class);

  private final Counters counters = new Counters();
  private final StagedFragments fragments = new StagedFragments();
  private final ProbeFindings probes = new ProbeFindings();
  private final Replan replan = new Replan();
  private @Nullable DataFault fault;
  private boolean skippedWork;

  public Counters counters() {
    return counters;
  }

  public StagedFragments fragments() {
    return fragments;
  }

  public ProbeFindings probes() {
    return probes;
  }

  public Replan replan() {
    return replan;
  }

  /** Returns the first data that ends the run, by file and line. */
  public Optional<DataFault> fault() {
    return Optional.ofNullable(fault);
  }

  public void addFault(DataFault found) {
    if (fault == null || found.location().compareTo(fault.location()) < 0) {
      fault = found;
    }
  }

  /** Returns whether a task left work undone, knowing that nothing would be published. */
  public boolean hasSkippedWork() {
    return skippedWork || replan.isNeeded();
  }

  public void skipWork() {
    skippedWork = true;
  }

  /** Adds another result, which stays as it is. */
  public TaskResult add(TaskResult other) {
    counters.add(other.counters);
    fragments.add(other.fragments);
    probes.add(other.probes);
    return addProblems(other);
  }

  /** Adds the result of a second pass over the same rows, without counting those again. */
  public TaskResult addSecondPass(TaskResult other) {
    counters.addProfiles(other.counters);
    return addProblems(other);
  }

  private TaskResult addProblems(TaskResult other) {
    other.fault().ifPresent(this::addFault);
    replan.add(other.replan);
    skippedWork |= other.skippedWork;
    return this;
  }
}
