package dev.joist.pipeline.task;

import dev.joist.job.Input;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.physical.Plan;
import dev.joist.report.Progress;
import dev.joist.resources.Workers;
import dev.joist.storage.Location;
import dev.joist.table.TableSink;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * What every task of one run shares.
 *
 * @param id tells this pipeline from others in the same JVM
 * @param scratch the folder for stored blocks and results between joins
 * @param staging the folder for what will be published
 * @param workers the memory that tasks may use
 * @param inputNames the name of each input
 * @param badRows what becomes of bad rows
 */
public record RunContext(
    String id,
    Location scratch,
    Location staging,
    Workers workers,
    List<String> inputNames,
    BadRowPolicy badRows)
    implements Serializable {

  /** What becomes of bad rows. */
  public sealed interface BadRowPolicy extends Serializable {
    /** The first ends the run. */
    record Stop() implements BadRowPolicy {}

    /** They are only counted, and the first few are described with their ways out. */
    record Count() implements BadRowPolicy {}

    /** Up to this many are written to a sink, among them those that an earlier pipeline found. */
    record SetAside(TableSink sink, long maxRows, Map<RowAddress, BadValueException> foundEarlier)
        implements BadRowPolicy {}
  }

  public static RunContext of(String id, Plan plan) throws IOException {
    return new RunContext(
        id,
        plan.folders().blocks(),
        plan.folders().staging(),
        plan.workers(),
        plan.job().inputs().stream().map(Input::name).toList(),
        plan.outputs()
            .rejects()
            .<BadRowPolicy>map(
                file ->
                    new BadRowPolicy.SetAside(file.sink(), plan.job().maxRejects(), plan.badRows()))
            .orElseGet(BadRowPolicy.Stop::new));
  }

  public ProgressMeter meter() {
    return environment().meter();
  }

  /**
   * Returns what its tasks can reach besides their elements.
   *
   * @throws CancellationException if the pipeline is known to have ended
   */
  public TaskEnvironment environment() {
    return RunningPipeline.environmentOf(this);
  }

  public FaultMarkers faults() {
    return new FaultMarkers(staging);
  }

  /** Announces work of a phase, unless the workers that do it could not report it. */
  public void expectProgress(Progress.Phase phase, long bytes) {
    if (!workers.isRemote()) {
      meter().expect(phase, bytes);
    }
  }

  /**
   * Ends a task whose run is over, after an interrupt or another task's failure. No runner stops a
   * call that is under way, so every loop that can take long calls this once for each batch.
   */
  public void checkRunning() {
    TaskEnvironment unused = environment();
  }
}
