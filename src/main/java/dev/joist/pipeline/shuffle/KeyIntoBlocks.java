package dev.joist.pipeline.shuffle;

import dev.joist.job.Side;
import dev.joist.kernel.key.RowLayout;
import dev.joist.pipeline.read.TableScan;
import dev.joist.pipeline.read.TaskReader;
import dev.joist.pipeline.task.LazySerialized;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.plan.ScanTask;
import dev.joist.plan.resources.Partitioning;
import dev.joist.report.Progress;
import java.io.IOException;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Reads one side's rows into blocks, each keyed by the group that its rows' keys hash to. */
public final class KeyIntoBlocks
    extends PTransform<TableScan, PCollection<KV<Integer, ShuffleElement>>> {
  private static final long serialVersionUID = 1L;

  private final Side side;
  private final RowLayout layout;
  private final Partitioning partitioning;

  public KeyIntoBlocks(Side side, RowLayout layout, Partitioning partitioning) {
    this.side = side;
    this.layout = layout;
    this.partitioning = partitioning;
  }

  @Override
  public PCollection<KV<Integer, ShuffleElement>> expand(TableScan scan) {
    TaskReader reader = scan.reader(layout, Progress.Phase.READING);
    return scan.read("Read", ParDo.of(new KeyFn(reader, partitioning, side)))
        .setCoder(ShuffleElement.GROUPED_CODER);
  }

  private static final class KeyFn extends DoFn<ScanTask, KV<Integer, ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    private final LazySerialized<TaskReader> lazyReader;
    private final Partitioning partitioning;
    private final Side side;

    KeyFn(TaskReader reader, Partitioning partitioning, Side side) {
      lazyReader = new LazySerialized<>(TaskReader.class, reader);
      this.partitioning = partitioning;
      this.side = side;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      ScanTask task = context.element();
      TaskReader reader = lazyReader.get();
      RunContext run = reader.run();
      long expectedBytes = (long) (task.share() * partitioning.bytes(side));
      TaskResult result = new TaskResult();
      try (BlockWriter blocks =
          new BlockWriter(run, partitioning, reader.layout(), task.number(), expectedBytes)) {
        reader.read(context, result, blocks);
        long bytes = blocks.finish(result, context::output);
        if (partitioning.groups() > 1) {
          run.meter().expect(Progress.Phase.JOINING, bytes);
        }
      }
    }
  }
}
