package dev.joist.pipeline.join;

import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.physical.JoinSpec;
import dev.joist.physical.Ordering;
import dev.joist.pipeline.shuffle.BlockWriter;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.TaskOutput;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.values.KV;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Where a task that expands groups sends its rows: to the outputs, or on to be put in order. */
final class ExpandOutput implements Closeable {
  private final RunContext run;
  private final TaskOutput output;
  private final @Nullable BlockWriter ranges;

  /**
   * An output that adds to a result.
   *
   * @param tasks how many tasks are expected to have one
   */
  ExpandOutput(RunContext run, JoinSpec spec, int task, int tasks, TaskResult result) {
    this.run = run;
    TaskOutput.OutputOrder place = new TaskOutput.OutputOrder.Free(task);
    Ordering ordering = spec.distribution().ordering();
    if (ordering == null) {
      ranges = null;
      output = new TaskOutput(run, spec, place, result);
      return;
    }
    long expectedBytes = ordering.ranges().leftBytes() / tasks;
    ranges = new BlockWriter(run, ordering.ranges(), new RowWithId()::read, task, expectedBytes);
    output =
        new TaskOutput(
            run,
            spec,
            place,
            result,
            new TaskOutput.Route.ToRanges(ranges.partitions(), ranges::afterRows));
  }

  MatchConsumer consumer() {
    return output.consumer();
  }

  /** Emits any blocks, and then the result. */
  void finish(Consumer<KV<Integer, ShuffleElement>> out) throws IOException {
    TaskResult result = output.finish();
    if (ranges != null) {
      run.expectProgress(Progress.Phase.JOINING, ranges.finish(out));
    }
    out.accept(new ShuffleElement.Done(result).grouped());
  }

  /** Emits the sum of the results of the tasks that read the rows. */
  static void passOnResults(
      JoinSpec spec, CoGbkResult grouped, Consumer<KV<Integer, ShuffleElement>> out) {
    out.accept(new ShuffleElement.Done(ShuffleElement.sumResults(grouped)).grouped());
    if (spec.distribution().ordering() != null) {
      RestoreOrder.startEveryRange(spec.distribution().ordering(), out);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(output, ranges);
  }
}
