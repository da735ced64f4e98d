package dev.joist.pipeline.task;

import dev.joist.physical.Plan;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import dev.joist.storage.Location;
import dev.joist.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets the tasks of one pipeline find its environment, until this is closed. Beam serializes a
 * step's function, so a task can hold only the pipeline's id.
 */
public final class RunningPipeline implements Closeable {
  private static final Map<String, TaskEnvironment> RUNNING = new ConcurrentHashMap<>();

  /** The start of every id that this JVM gives out. */
  private static final String THIS_JVM = UUID.randomUUID() + "/";

  private final RunContext run;
  private final TaskEnvironment environment;

  /** Begins one, on the driver. */
  public RunningPipeline(Plan plan, ProgressMeter meter) throws IOException {
    this(RunContext.of(newId(), plan), plan.appendedResult(), meter);
  }

  /** Begins one that only reads its inputs, and counts their bad rows. */
  public RunningPipeline(
      RunFolders folders, Workers workers, List<String> inputNames, ProgressMeter meter)
      throws IOException {
    this(
        new RunContext(
            newId(),
            folders.blocks(),
            folders.staging(),
            workers,
            inputNames,
            new RunContext.BadRowPolicy.Count()),
        Optional.empty(),
        meter);
  }

  private RunningPipeline(
      RunContext run, Optional<Plan.AppendedResult> appended, ProgressMeter meter)
      throws IOException {
    this.run = run;
    // An earlier pipeline of this run, whose table did not fit, may have left them.
    for (Location folder : List.of(run.faults().folder(), run.scratch())) {
      folder.delete();
      folder.storage().createDirectory(folder.path(), Storage.Access.OWNER_ONLY);
    }
    environment =
        run.workers().runsTasksOnce()
            ? new LocalEnvironment(run, appended, meter)
            : new RemoteEnvironment(run, meter);
    RUNNING.put(run.id(), environment);
  }

  private static String newId() {
    return THIS_JVM + UUID.randomUUID();
  }

  /**
   * Returns the environment of a task. A worker of a cluster makes its own, and is never told when
   * the pipeline ends.
   *
   * @throws CancellationException in the driver's JVM, if it has ended
   */
  static TaskEnvironment environmentOf(RunContext run) {
    TaskEnvironment found = RUNNING.get(run.id());
    if (found == null && run.id().startsWith(THIS_JVM)) {
      throw new CancellationException("The run has ended");
    }
    return found != null
        ? found
        : RUNNING.computeIfAbsent(
            run.id(), absent -> new RemoteEnvironment(run, new ProgressMeter()));
  }

  public RunContext run() {
    return run;
  }

  @Override
  public void close() throws IOException {
    RUNNING.remove(run.id());
    environment.close();
  }
}
