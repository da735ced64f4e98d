package dev.joist.driver;

import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinPlan;
import dev.joist.physical.Plan;
import dev.joist.pipeline.JobPipeline;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.pipeline.task.ShuffleLoad;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.plan.Planner;
import dev.joist.plan.Setbacks;
import dev.joist.resources.Workers;
import java.io.IOException;
import java.util.Optional;
import org.apache.beam.sdk.options.PipelineOptions;
import org.slf4j.LoggerFactory;

/**
 * A plan whose pipeline has run to its end, on inputs that stayed as they were.
 *
 * @param plan the plan that was carried out, with a shuffle for each broadcast that did not fit
 * @param manifest what its tasks did
 */
record Execution(Plan plan, TaskResult manifest) {
  static Execution of(Planner planner, PipelineOptions options, ProgressMeter meter)
      throws IOException, InterruptedException {
    Plan plan = planner.plan(Setbacks.NONE);
    Warnings.beforeRunning(plan).forEach(meter::warn);
    HeapBudget.Reservation heap = HeapBudget.reserve(plan);
    try (heap) {

      LateBadRows late = new LateBadRows();
      TaskResult manifest = run(plan, options, meter);
      for (Optional<Setbacks> next = learn(Setbacks.NONE, plan, manifest, late);
          next.isPresent();
          next = learn(next.get(), plan, manifest, late)) {
        plan = (next.get().tracesRows() ? planner.tracingRows() : planner).plan(next.get());
        meter.restart();
        manifest = run(plan, options, meter);
      }

      manifest.counters().loads().forEach(Execution::log);
      return new Execution(plan, manifest);
    }
  }

  /** Returns what the next plan must avoid, if the last pipeline calls for another. */
  private static Optional<Setbacks> learn(
      Setbacks known, Plan tried, TaskResult manifest, LateBadRows late) {
    if (manifest.replan().isNeeded()) {
      return Optional.of(
          manifest.replan().hasWrongGuess()
              ? known.withWrongGuess()
              : manifest.replan().hasSpoiledFingerprints()
                  ? known.withSpoiledFingerprints()
                  : known.withOversized(manifest.replan().oversizedTables(), tried));
    }
    if (manifest.counters().leftoverFaults().hasUntracedRow()
        && manifest.fault().isEmpty()
        && !known.tracesRows()) {
      return Optional.of(known.withTracedRows());
    }
    return Optional.of(late.toSetAside(tried, manifest))
        .filter(rows -> !rows.isEmpty())
        .map(known::withBadRows);
  }

  private static void log(int join, ShuffleLoad load) {
    LoggerFactory.getLogger(Execution.class)
        .info(
            "Join {} shuffled {} bytes. Its tasks joined {} rows on average, and the largest {}.",
            join + 1,
            load.bytes(),
            load.meanRows(),
            load.mostRows());
  }

  private static TaskResult run(Plan plan, PipelineOptions options, ProgressMeter meter)
      throws IOException {
    TaskResult manifest;
    try {
      manifest = JobPipeline.run(plan, options, meter);
    } catch (Exception failure) {
      // A changed file explains a failed task better than the task does.
      if (!Thread.currentThread().isInterrupted()) {
        plan.checkInputsUnchanged();
      }
      Optional<TaskResult> oversized = asOversizedTables(plan, failure);
      if (oversized.isEmpty()) {
        throw failure;
      }
      return oversized.get();
    }
    plan.checkInputsUnchanged();
    for (JoinPlan join : plan.joins()) {
      if (join.cascade().isPresent()) {
        manifest.counters().join(join.number()).addUpPasses(join.passes().size());
      }
    }
    return manifest;
  }

  /**
   * Treats a local run that ran out of memory as one whose broadcast tables were too large. A table
   * may fit and yet leave too little heap for a reader's buffers, such as Parquet pages, whose size
   * the plan cannot know.
   */
  private static Optional<TaskResult> asOversizedTables(Plan plan, Exception failure) {
    if (plan.workers().deployment() != Workers.Deployment.LOCAL
        || !Failures.ranOutOfMemory(failure)) {
      return Optional.empty();
    }
    TaskResult result = new TaskResult();
    for (JoinPlan join :
        plan.fusions().stream().flatMap(fusion -> fusion.joins().stream()).toList()) {
      if (join.spec().distribution() instanceof JoinDistribution.Broadcast broadcast
          && broadcast.ifTooLarge() == JoinDistribution.IfTooLarge.SHUFFLE) {
        result.replan().addOversizedTable(join.spec().number());
      }
    }
    return result.replan().oversizedTables().isEmpty() ? Optional.empty() : Optional.of(result);
  }
}
