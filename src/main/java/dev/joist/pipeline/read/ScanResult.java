package dev.joist.pipeline.read;

import dev.joist.kernel.join.OutputKind;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.runner.Primitive;
import dev.joist.storage.Location;
import dev.joist.table.Fragment;
import dev.joist.table.StoredSink;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.values.PCollection;

/** Turns the summed result of a join into the tasks that read one of its intermediate outputs. */
public final class ScanResult extends PTransform<PCollection<TaskResult>, TableScan> {
  private static final long serialVersionUID = 1L;

  private static final long MAX_TASK_BYTES = 16 << 20;

  private final ListTasksFn listing;
  private final RunContext run;

  /**
   * A scan of what a join stored.
   *
   * @param taskBytes the most data that one task should read, if less than usual
   */
  public ScanResult(
      RunContext run, int join, OutputKind kind, StoredSink rows, OptionalLong taskBytes) {
    this.run = run;
    listing = new ListTasksFn(run, join, kind, rows, taskBytes.orElse(MAX_TASK_BYTES));
  }

  @Override
  public TableScan expand(PCollection<TaskResult> sum) {
    PCollection<ScanTask> listed =
        sum.apply("List tasks", ParDo.of(listing)).setCoder(TaskSource.CODER);
    // The local runner shares out any collection, and Beam takes long to expand a reshuffle.
    PCollection<ScanTask> tasks =
        Primitive.appliesTo(sum) ? listed : listed.apply("Spread tasks", Reshuffle.viaRandomKey());
    return new TableScan(run, tasks, SplitStarts.KNOWN, 0);
  }

  private static final class ListTasksFn extends DoFn<TaskResult, ScanTask> {
    private static final long serialVersionUID = 1L;

    private final Location folder;
    private final int enoughTasks;
    private final int join;
    private final StoredSink rows;

    private final OutputKind kind;
    private final long maxTaskBytes;

    ListTasksFn(RunContext run, int join, OutputKind kind, StoredSink rows, long maxTaskBytes) {
      folder = run.scratch();
      enoughTasks = run.workers().enoughTasks();
      this.join = join;
      this.kind = kind;
      this.maxTaskBytes = maxTaskBytes;
      this.rows = rows;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      List<Fragment> fragments = context.element().fragments().of(join, kind);
      ScanTask.ofResult(rows, folder, fragments, enoughTasks, maxTaskBytes)
          .forEach(context::output);
    }
  }
}
