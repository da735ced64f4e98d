package dev.joist.driver;

import dev.joist.FaultInjector;
import dev.joist.job.Job;
import dev.joist.physical.Plan;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.plan.OpenedJob;
import dev.joist.report.Report;
import dev.joist.resources.Workers;
import dev.joist.runner.LocalOptions;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs jobs on the local runner with any memory for a task, and notes which of some classes opened
 * a file.
 */
final class WatchedRun {
  private final List<String> classes;
  private final Set<String> reached = ConcurrentHashMap.newKeySet();

  private long rowsShuffled;

  WatchedRun(String... classes) {
    this.classes = List.of(classes);
  }

  /** Returns those of the last join that was shuffled in blocks. */
  long rowsShuffled() {
    return rowsShuffled;
  }

  Set<String> reached() {
    return reached;
  }

  /** Runs a job, and notes which of the rarer paths its tasks took. */
  Report run(Job job, long taskMemory) throws Exception {
    LocalOptions options = new LocalOptions(16);
    FaultInjector watcher =
        FaultInjector.always(
            call -> {
              if (call.is("create", "") || call.is("open", "") || call.is("openPositioned", "")) {
                classes.stream().filter(call::within).forEach(reached::add);
              }
              return false;
            },
            () -> {});
    Workers workers =
        new Workers(Workers.Deployment.LOCAL, options.threads(), taskMemory, 4 * taskMemory, 1_000);
    ProgressMeter meter = new ProgressMeter();
    try (LocationResolver resolver = new LocationResolver(options, watcher);
        ScratchFolders scratch = new ScratchFolders();
        ProgressNotifier notifier = new ProgressNotifier(meter, null)) {
      Execution done =
          Execution.of(
              OpenedJob.open(job, Plan.Goal.JOIN, workers, resolver, scratch).planner(),
              options,
              meter);
      Report report =
          new ResultPublisher(done, scratch, meter, notifier)
              .publish(new VerifiedRun(done.plan(), done.manifest()));
      // Only the Bloom filter keeps rows of a shuffle from the tasks that join.
      done.manifest()
          .counters()
          .loads()
          .forEach(
              (join, load) -> {
                rowsShuffled = load.rows();
                if (load.rows() < report.joins().get(join).left().rows()) {
                  reached.add("BloomFilter");
                }
              });
      return report;
    }
  }
}
