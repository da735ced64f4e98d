package dev.joist.pipeline.read;

import dev.joist.physical.ScanOutput;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.task.RunContext;
import dev.joist.report.Progress;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/**
 * The tasks that read one side of a join, as often as its steps need.
 *
 * @param run the run
 * @param tasks the tasks
 * @param starts how splits find their first rows
 * @param diskBytes what one pass fetches, as far as that is known beforehand
 */
public record TableScan(
    RunContext run, PCollection<ScanTask> tasks, SplitStarts starts, long diskBytes)
    implements PInput, POutput {

  /** Returns the reader for one more pass, which counts as this phase. */
  public TaskReader reader(ScanOutput output, Progress.Phase phase) {
    run.expectProgress(phase, diskBytes);
    return new TaskReader(run, output, starts, phase);
  }

  /** Applies a step whose function uses a {@link #reader} of this scan. */
  public <T> PCollection<T> read(String name, ParDo.SingleOutput<ScanTask, T> step) {
    return tasks.apply(name, step.withSideInputs(starts.views()));
  }

  public <T extends POutput> T apply(String name, PTransform<TableScan, T> transform) {
    return Pipeline.applyTransform(name, this, transform);
  }

  @Override
  public Pipeline getPipeline() {
    return tasks.getPipeline();
  }

  @Override
  public Map<TupleTag<?>, PValue> expand() {
    return tasks.expand();
  }

  @Override
  public void finishSpecifyingOutput(String name, PInput input, PTransform<?, ?> transform) {
    // The coder of the tasks is set already.
  }
}
