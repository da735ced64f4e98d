package dev.joist.pipeline;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.logical.Node;
import dev.joist.logical.Port;
import dev.joist.logical.ScanNode;
import dev.joist.physical.CascadePlan;
import dev.joist.physical.JoinPlan;
import dev.joist.physical.Plan;
import dev.joist.pipeline.join.FinishCascade;
import dev.joist.pipeline.join.JoinInputs;
import dev.joist.pipeline.join.JoinTables;
import dev.joist.pipeline.join.ProfileKeys;
import dev.joist.pipeline.read.ScanInput;
import dev.joist.pipeline.read.ScanResult;
import dev.joist.pipeline.read.TableScan;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.RunningPipeline;
import dev.joist.pipeline.task.SumResults;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.pipeline.task.WriteManifest;
import dev.joist.report.Progress;
import dev.joist.table.IntermediateSink;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private final Map<Integer, PCollection<TaskResult>> resultOfJoin = new HashMap<>();

  private JobPipeline(Plan plan, RunContext run, PipelineOptions options) {
    this.plan = plan;
    this.run = run;
    pipeline = Runners.newPipeline(options);
    spreading = spreadingOn(options);
  }

  static ScanInput.Spreading spreadingOn(PipelineOptions options) {
    return Runners.isFlink(options)
        ? ScanInput.Spreading.BY_RESHUFFLE
        : ScanInput.Spreading.BY_SOURCE;
  }

  /** Runs the plan to its end, and returns its manifest. Nothing is published. */
  public static TaskResult run(Plan plan, PipelineOptions options, ProgressMeter meter)
      throws IOException {
    try (RunningPipeline running = new RunningPipeline(plan, meter)) {
      if (plan.workers().isRemote()) {
        meter.advance(Progress.Phase.JOINING, 0);
      }
      return finish(build(plan, running.run(), options), running);
    }
  }

  /** Runs a pipeline to its end, and returns its manifest. */
  static TaskResult finish(Pipeline pipeline, RunningPipeline running) throws IOException {
    PipelineResult.State state = await(pipeline.run());
    if (state != PipelineResult.State.DONE) {
      throw new IOException("The pipeline ended as " + state);
    }
    return running.run().environment().manifest();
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
    sum.apply("Write manifest", new WriteManifest(run));
    return job.pipeline;
  }

  private List<PCollection<TaskResult>> joinAll() {
    List<PCollection<TaskResult>> results = new ArrayList<>();
    for (Plan.Fusion fusion : plan.fusions()) {
      String name =
          fusion.joins().size() == 1
              ? "Join " + name(fusion.last())
              : "Joins " + name(fusion.first()) + " to " + name(fusion.last());
      PCollection<TaskResult> result =
          inputs(fusion)
              .apply(
                  name, new JoinTables(run, fusion.joins().stream().map(JoinPlan::spec).toList()));
      Optional<CascadePlan> cascade = fusion.last().cascade();
      if (cascade.isPresent()) {
        result =
            result.apply(
                "Finish " + name(fusion.last()),
                new FinishCascade(run, fusion.last().spec(), cascade.get()));
      }
      results.add(result);
      for (JoinPlan join : fusion.joins()) {
        resultOfJoin.put(join.number(), result);
        if (join.profilesKeys()) {
          results.add(
              profile(
                  join, new JoinInputs(keys(join, Side.LEFT), List.of(keys(join, Side.RIGHT)))));
        }
      }
    }
    for (JoinPlan join : plan.joins()) {
      if (join.profiling() == JoinPlan.Profiling.INSTEAD_OF_JOIN) {
        results.add(profile(join, inputs(new Plan.Fusion(List.of(join), OptionalLong.empty()))));
      }
    }
    return results;
  }

  private JoinInputs inputs(Plan.Fusion fusion) {
    return new JoinInputs(
        scan(fusion.first().node().side(Side.LEFT).from(), fusion.turnTaskBytes()),
        fusion.joins().stream()
            .map(join -> scan(join.node().side(Side.RIGHT).from(), OptionalLong.empty()))
            .toList());
  }

  private static String name(JoinPlan join) {
    return Integer.toString(join.number() + 1);
  }

  private PCollection<TaskResult> profile(JoinPlan join, JoinInputs inputs) {
    return inputs.apply(
        "Profile keys of join " + name(join), new ProfileKeys(run, join.spec(), join.profiling()));
  }

  private TableScan keys(JoinPlan join, Side side) {
    return resultOf(join)
        .apply(
            "Scan " + Phrases.word(side) + " keys of join " + name(join),
            new ScanResult(
                run,
                join.number(),
                OutputKind.keys(side),
                requireNonNull(join.spec().recordedKeys().get(side)).sink(),
                OptionalLong.empty()));
  }

  private TableScan scan(Node node, OptionalLong taskBytes) {
    if (node instanceof ScanNode input) {
      return pipeline.apply(
          "Scan input " + (input.number() + 1),
          new ScanInput(
              run, plan.scans().get(input.number()).tasks(), plan.guessesBoundaries(), spreading));
    }
    Port port = (Port) node;
    JoinPlan join = plan.joins().get(port.join().number());
    OutputKind kind = port.rows().kind();
    return resultOf(join)
        .apply(
            "Scan " + Phrases.word(port.rows()) + " " + name(join),
            new ScanResult(
                run, join.number(), kind, (IntermediateSink) join.sink(kind), taskBytes));
  }

  private PCollection<TaskResult> resultOf(JoinPlan join) {
    return requireNonNull(resultOfJoin.get(join.number()));
  }
}
