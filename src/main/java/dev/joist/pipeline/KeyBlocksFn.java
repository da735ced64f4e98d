package dev.joist.pipeline;

import dev.joist.job.Side;
import dev.joist.plan.Partitioning;
import dev.joist.plan.Task;
import dev.joist.report.Progress;
import java.io.IOException;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;

/** Reads a task's rows into blocks, each keyed by the group that its rows' keys hash to. */
final class KeyBlocksFn extends DoFn<Task, KV<Integer, Parcel>> {
  private static final long serialVersionUID = 1L;

  private final Sealed<TaskReader> sealed;
  private final Partitioning partitioning;
  private final Side side;

  KeyBlocksFn(TaskReader reader, Partitioning partitioning, Side side) {
    sealed = new Sealed<>(TaskReader.class, reader);
    this.partitioning = partitioning;
    this.side = side;
  }

  @ProcessElement
  public void process(ProcessContext context) throws IOException {
    Task task = context.element();
    TaskReader reader = sealed.open();
    Run run = reader.run();
    long expectedBytes = (long) (task.share() * partitioning.bytes(side));
    Outcome outcome = new Outcome();
    try (BlockWriter blocks =
        new BlockWriter(run, partitioning, reader.layout(), task.number(), expectedBytes)) {
      reader.read(context, outcome, blocks);
      long bytes = blocks.finish(outcome, context::output);
      if (partitioning.groups() > 1) {
        run.meter().expect(Progress.Phase.JOINING, bytes);
      }
    }
  }
}
