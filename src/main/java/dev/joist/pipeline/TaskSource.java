package dev.joist.pipeline;

import dev.joist.plan.Range;
import dev.joist.plan.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Emits tasks, each as a split of its own, which is what spreads them over the workers of every
 * runner. It emits no rows: the direct runner would hold them all in its heap.
 */
final class TaskSource extends BoundedSource<Task> {
  private static final long serialVersionUID = 1L;

  static final Coder<Task> CODER = new SerializedCoder<>(Task.class);

  private final ArrayList<Task> tasks;

  TaskSource(List<Task> tasks) {
    this.tasks = new ArrayList<>(tasks);
  }

  @Override
  public List<TaskSource> split(long desiredBytes, PipelineOptions options) {
    return tasks.stream().map(task -> new TaskSource(List.of(task))).toList();
  }

  @Override
  public long getEstimatedSizeBytes(PipelineOptions options) {
    return tasks.stream().flatMap(task -> task.ranges().stream()).mapToLong(Range::diskBytes).sum();
  }

  @Override
  public Coder<Task> getOutputCoder() {
    return CODER;
  }

  @Override
  public BoundedReader<Task> createReader(PipelineOptions options) {
    return new BoundedReader<>() {
      private int current = -1;

      @Override
      public boolean start() {
        return advance();
      }

      @Override
      public boolean advance() {
        return ++current < tasks.size();
      }

      @Override
      public Task getCurrent() {
        if (current < 0 || current >= tasks.size()) {
          throw new NoSuchElementException();
        }
        return tasks.get(current);
      }

      @Override
      public BoundedSource<Task> getCurrentSource() {
        return TaskSource.this;
      }

      @Override
      public void close() {}
    };
  }
}
