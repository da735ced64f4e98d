package dev.joist.driver;

import dev.joist.job.BadDataException;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.JoistException;
import dev.joist.job.RunFailedException;
import dev.joist.physical.Explanation;
import dev.joist.physical.Plan;
import dev.joist.pipeline.Runners;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.plan.OpenedJob;
import dev.joist.plan.Planner;
import dev.joist.plan.Setbacks;
import dev.joist.report.CheckFailedException;
import dev.joist.report.Inspection;
import dev.joist.report.KeySearch;
import dev.joist.report.Progress;
import dev.joist.report.Report;
import dev.joist.resources.Workers;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.function.IOFunction;

/**
 * Runs one job from its plan to its report.
 *
 * @param job the job
 * @param listener who is told of the progress
 * @param storageLayer is put over every file system, for tests to make it fail
 * @param workerLimits changes what is known of the workers, for tests to reach their limits with
 *     small files
 */
public record Driver(
    Job job,
    Optional<Consumer<Progress>> listener,
    UnaryOperator<Storage> storageLayer,
    UnaryOperator<Workers> workerLimits) {

  /** Returns the report of a run that has succeeded. Any failure is a {@link JoistException}. */
  public Report run(Plan.Goal goal, PipelineOptions options) {
    return reportingFailure(options, () -> attempt(goal, options));
  }

  /** Says what the job's one input holds. */
  public Inspection inspect(PipelineOptions options) {
    return discover(options, Discovery::inspect);
  }

  /** Says how the job's two inputs link up. */
  public KeySearch findKey(PipelineOptions options) {
    return discover(options, Discovery::findKey);
  }

  private <T> T discover(PipelineOptions options, IOFunction<Discovery, T> question) {
    return reportingFailure(
        options,
        () ->
            guarded(
                options,
                (resolver, scratch, workers) -> {
                  ProgressMeter meter = new ProgressMeter();
                  try (ProgressNotifier notifier =
                      new ProgressNotifier(meter, listener.orElse(null))) {
                    notifier.start();
                    return question.apply(
                        new Discovery(job, resolver, scratch, workers, options, meter));
                  }
                }));
  }

  private <T> T reportingFailure(PipelineOptions options, Supplier<T> work) {
    Instant started = Instant.now();
    try {
      return work.get();
    } catch (RunFailedException | InvalidJobException | BadDataException failure) {
      // An interrupted thread could write no file.
      boolean interrupted = Thread.interrupted();
      FailureReports.of(job)
          .write(
              Failures.report(failure, started, job.command()),
              () -> new LocationResolver(options, storageLayer));
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      throw failure;
    }
  }

  /** Returns the plan in words. It runs no pipeline, and leaves no file. */
  public String explain(PipelineOptions options) {
    return guarded(
        options,
        (resolver, scratch, workers) ->
            Explanation.of(
                OpenedJob.open(job, Plan.Goal.JOIN, workers, resolver, scratch)
                    .planner()
                    .plan(Setbacks.NONE)));
  }

  private Report attempt(Plan.Goal goal, PipelineOptions options) {
    return guarded(
        options,
        (resolver, scratch, workers) -> {
          ProgressMeter meter = new ProgressMeter();
          try (ProgressNotifier notifier = new ProgressNotifier(meter, listener.orElse(null))) {
            notifier.start();
            Planner planner =
                OpenedJob.open(job, goal, workers, resolver, scratch).planner().withRowsFetched();
            Execution done = Execution.of(planner, options, meter);
            scratch.discard(done.plan().folders().blocks());
            VerifiedRun verified = new VerifiedRun(done.plan(), done.manifest());
            if (goal == Plan.Goal.CHECK) {
              verified.seekBetterKey(options, meter);
            }
            Report report = new ResultPublisher(done, scratch, meter, notifier).publish(verified);
            if (report.status() == Report.Status.CHECK_FAILED) {
              throw new CheckFailedException(report);
            }
            return report;
          }
        });
  }

  private interface Work<T> {
    T with(LocationResolver resolver, ScratchFolders scratch, Workers workers)
        throws IOException, InterruptedException;
  }

  /**
   * Gives some work its storage, cleans up after it, and turns any failure into a {@link
   * JoistException}.
   */
  private <T> T guarded(PipelineOptions options, Work<T> work) {
    boolean interrupted = false;
    boolean onCluster = false;
    try (LocationResolver resolver = new LocationResolver(options, storageLayer);
        ScratchFolders scratch = new ScratchFolders()) {
      try {
        Workers workers = workerLimits.apply(Runners.workers(options, job.taskMemory()));
        onCluster = workers.isRemote();
        return work.with(resolver, scratch, workers);
      } finally {
        // An interrupted thread could not remove its scratch files from HDFS.
        interrupted = Thread.interrupted();
      }
    } catch (JoistException known) {
      throw known;
    } catch (Exception | OutOfMemoryError failure) {
      // Spark throws checked exceptions that it does not declare.
      interrupted |= Failures.wasInterrupted(failure);
      throw Failures.explain(failure, job, onCluster);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
