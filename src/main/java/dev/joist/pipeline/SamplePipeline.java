package dev.joist.pipeline;

import dev.joist.kernel.key.Readings;
import dev.joist.kernel.sample.InputSample;
import dev.joist.kernel.sample.Probe;
import dev.joist.physical.SamplePlan;
import dev.joist.physical.ScanOutput;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.read.ScanInput;
import dev.joist.pipeline.read.TableScan;
import dev.joist.pipeline.read.TaskReader;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.RunningPipeline;
import dev.joist.pipeline.task.SerializedCoder;
import dev.joist.pipeline.task.SumResults;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.pipeline.task.WriteManifest;
import dev.joist.report.Progress;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;

/** Reads inputs once, for their samples. */
public final class SamplePipeline {
  private final RunContext run;
  private final Pipeline pipeline;
  private final ScanInput.Spreading spreading;
  private final boolean guesses;

  private SamplePipeline(RunContext run, PipelineOptions options, boolean guesses) {
    this.run = run;
    this.guesses = guesses;
    pipeline = Runners.newPipeline(options);
    spreading = JobPipeline.spreadingOn(options);
  }

  /**
   * Returns the manifest, which has the samples.
   *
   * @param probes whether the last input is searched for the values of the first
   * @param guesses whether a split of text guesses its first record
   */
  public static TaskResult run(
      List<SamplePlan> inputs,
      boolean probes,
      boolean guesses,
      RunningPipeline running,
      PipelineOptions options)
      throws IOException {
    SamplePipeline job = new SamplePipeline(running.run(), options, guesses);
    PCollection<TaskResult> sum = job.sample(inputs.get(0), List.of());
    for (SamplePlan later : inputs.subList(1, inputs.size())) {
      List<PCollectionView<Iterable<Probe>>> probe =
          !probes
              ? List.of()
              : List.of(
                  sum.apply("Choose values", ParDo.of(new ChooseFn()))
                      .setCoder(new SerializedCoder<>(Probe.class))
                      .apply("Share values", View.asIterable()));
      sum =
          PCollectionList.of(sum)
              .and(job.sample(later, probe))
              .apply("Collect samples", Flatten.pCollections())
              .apply("Sum samples", new SumResults());
    }
    sum.apply("Write manifest", new WriteManifest(running.run()));
    return JobPipeline.finish(job.pipeline, running);
  }

  private PCollection<TaskResult> sample(
      SamplePlan input, List<PCollectionView<Iterable<Probe>>> probes) {
    String name = "input " + (input.input() + 1);
    TableScan scan =
        pipeline.apply("Scan " + name, new ScanInput(run, input.tasks(), guesses, spreading));
    SampleFn sampling =
        new SampleFn(
            scan.reader(new ScanOutput(input.layout()), Progress.Phase.READING), input, probes);
    return scan.read("Sample " + name, ParDo.of(sampling).withSideInputs(probes))
        .setCoder(TaskResult.CODER)
        .apply("Sum " + name, new SumResults());
  }

  private static final class ChooseFn extends DoFn<TaskResult, Probe> {
    private static final long serialVersionUID = 1L;

    @ProcessElement
    public void process(ProcessContext context) {
      context
          .element()
          .counters()
          .samples()
          .values()
          .forEach(sample -> context.output(Probe.of(sample)));
    }
  }

  private static final class SampleFn extends DoFn<ScanTask, TaskResult> {
    private static final long serialVersionUID = 1L;

    private final TaskReader reader;
    private final int input;
    private final Readings readings;
    private final InputSample.Rate rate;
    private final List<PCollectionView<Iterable<Probe>>> probes;

    SampleFn(TaskReader reader, SamplePlan plan, List<PCollectionView<Iterable<Probe>>> probes) {
      this.reader = reader;
      this.probes = probes;
      input = plan.input();
      readings = new Readings(List.of(plan.conventions()));
      rate = plan.rate();
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      Probe probe =
          probes.isEmpty() ? Probe.NONE : context.sideInput(probes.get(0)).iterator().next();
      TaskResult result = new TaskResult();
      InputSample sample = new InputSample(rate);
      reader.read(
          context,
          result,
          sample.open(
              readings.of(0), probe, (long) input << Integer.SIZE | context.element().number()));
      result.counters().samples().put(input, sample);
      context.output(result);
    }
  }
}
