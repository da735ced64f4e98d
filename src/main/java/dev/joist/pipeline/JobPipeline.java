package dev.joist.pipeline;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.join.JoinInputs;
import dev.joist.pipeline.join.JoinTables;
import dev.joist.pipeline.join.ProfileKeys;
import dev.joist.pipeline.join.SharedTables;
import dev.joist.pipeline.read.ScanInput;
import dev.joist.pipeline.read.ScanResult;
import dev.joist.pipeline.read.TableScan;
import dev.joist.pipeline.task.AppendedFile;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SharedState;
import dev.joist.pipeline.task.SumResults;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.pipeline.task.WriteManifest;
import dev.joist.plan.Plan;
import dev.joist.report.Progress;
import dev.joist.storage.Location;
import dev.joist.storage.Storage;
import dev.joist.table.IntermediateSink;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/** Builds and runs the one pipeline of a plan. */
public final class JobPipeline {
  private final Plan plan;
  private final RunContext run;
  private final Pipeline pipeline;
  private final ScanInput.Spreading spreading;

  private JobPipeline(Plan plan, RunContext run, PipelineOptions options) {
    this.plan = plan;
    this.run = run;
    pipeline = Runners.newPipeline(options);
    spreading =
        Runners.isFlink(options) ? ScanInput.Spreading.BY_RESHUFFLE : ScanInput.Spreading.BY_SOURCE;
  }

  /** Runs the plan to its end, and returns its manifest. Nothing is published. */
  public static TaskResult run(Plan plan, PipelineOptions options, ProgressMeter meter)
      throws IOException {
    RunContext run = RunContext.of(meter.id(), plan);
    // An earlier pipeline of this run, whose table did not fit, may have left them.
    for (Location folder : List.of(run.faults().folder(), run.scratch())) {
      folder.delete();
      folder.storage().createDirectory(folder.path(), Storage.Access.OWNER_ONLY);
    }
    if (plan.workers().isRemote()) {
      meter.advance(Progress.Phase.JOINING, 0);
    }
    Optional<AppendedFile> appended;
    try (SharedState shared = SharedState.open(run, plan)) {
      appended = shared.result();
      PipelineResult.State state = await(build(plan, run, options).run());
      if (state != PipelineResult.State.DONE) {
        throw new IOException("The pipeline ended as " + state);
      }
    } finally {
      SharedTables.release(run);
    }
    TaskResult manifest = WriteManifest.read(run.staging());
    if (appended.isPresent()) {
      manifest.addFragment(plan.joins().size() - 1, OutputKind.RESULT, -1, appended.get().prefix());
    }
    return manifest;
  }

  private static PipelineResult.State await(PipelineResult running) throws IOException {
    try {
      return running.waitUntilFinish();
    } catch (RuntimeException failure) {
      // Tasks in this JVM stop by themselves, but those on a cluster have to be told.
      if (!running.getState().isTerminal()) {
        running.cancel();
      }
      throw failure;
    }
  }

  static Pipeline build(Plan plan, RunContext run, PipelineOptions options) {
    JobPipeline job = new JobPipeline(plan, run, options);
    List<PCollection<TaskResult>> results = job.joinAll();
    PCollection<TaskResult> sum =
        results.size() == 1
            ? results.get(0)
            : PCollectionList.of(results)
                .apply("Collect results", Flatten.pCollections())
                .apply("Sum results", new SumResults());
    sum.apply("Write manifest", new WriteManifest(run.staging()));
    return job.pipeline;
  }

  private List<PCollection<TaskResult>> joinAll() {
    List<PCollection<TaskResult>> results = new ArrayList<>();
    TableScan left = scan(0);
    for (List<JoinSpec> stage : plan.stages()) {
      JoinSpec last = stage.get(stage.size() - 1);
      JoinInputs inputs =
          new JoinInputs(left, stage.stream().map(join -> scan(join.number() + 1)).toList());
      String name =
          stage.size() == 1
              ? "Join " + name(last)
              : "Joins " + name(stage.get(0)) + " to " + name(last);
      PCollection<TaskResult> result = inputs.apply(name, new JoinTables(run, stage));
      results.add(result);
      for (JoinSpec join : stage) {
        if (plan.profilesKeys(join)) {
          results.add(
              profile(
                  join,
                  new JoinInputs(
                      keys(join, result, Side.LEFT), List.of(keys(join, result, Side.RIGHT))),
                  ProfileKeys.Role.BESIDE_JOIN));
        }
      }
      if (last.sinks().get(OutputKind.RESULT) instanceof IntermediateSink rows) {
        left =
            result.apply(
                "Scan result " + name(last),
                new ScanResult(
                    run,
                    last.number(),
                    OutputKind.RESULT,
                    rows,
                    plan.turnTaskBytes(last.number() + 1)));
      }
    }
    if (plan.joinsThatRun().size() < plan.joins().size()) {
      JoinSpec last = plan.joins().get(plan.joins().size() - 1).spec();
      JoinInputs inputs = new JoinInputs(left, List.of(scan(last.number() + 1)));
      results.add(profile(last, inputs, ProfileKeys.Role.INSTEAD_OF_JOIN));
    }
    return results;
  }

  private static String name(JoinSpec join) {
    return Integer.toString(join.number() + 1);
  }

  private PCollection<TaskResult> profile(JoinSpec join, JoinInputs inputs, ProfileKeys.Role role) {
    return inputs.apply("Profile keys of join " + name(join), new ProfileKeys(run, join, role));
  }

  private TableScan keys(JoinSpec join, PCollection<TaskResult> result, Side side) {
    return result.apply(
        "Scan " + Phrases.word(side) + " keys of join " + name(join),
        new ScanResult(
            run,
            join.number(),
            OutputKind.keys(side),
            requireNonNull(join.recordedKeys().get(side)).sink(),
            OptionalLong.empty()));
  }

  private TableScan scan(int input) {
    return pipeline.apply("Scan input " + (input + 1), new ScanInput(run, plan, input, spreading));
  }
}
