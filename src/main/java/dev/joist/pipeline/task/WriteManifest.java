package dev.joist.pipeline.task;

import java.io.IOException;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;

/** Hands the sum of all results from the pipeline's last step to the driver. */
public final class WriteManifest extends PTransform<PCollection<TaskResult>, PDone> {
  private final RunContext run;

  public WriteManifest(RunContext run) {
    this.run = run;
  }

  @Override
  public PDone expand(PCollection<TaskResult> sum) {
    sum.apply("Write", ParDo.of(new WriteFn(run))).setCoder(VoidCoder.of());
    return PDone.in(sum.getPipeline());
  }

  private static final class WriteFn extends DoFn<TaskResult, Void> {
    private final LazySerialized<RunContext> run;

    WriteFn(RunContext run) {
      this.run = new LazySerialized<>(RunContext.class, run);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      run.get().environment().putManifest(context.element());
    }
  }
}
