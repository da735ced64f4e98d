package dev.joist.pipeline.read;

import static java.util.Objects.requireNonNull;

import dev.joist.physical.ScanTask;
import dev.joist.pipeline.task.SerializedCoder;
import dev.joist.runner.Primitive;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Emits tasks, each as a split of its own, which is what spreads them over the workers of every
 * runner. It emits no rows: the direct runner would hold them all in its heap.
 */
final class TaskSource extends BoundedSource<ScanTask> {
  private static final long serialVersionUID = 1L;

  static final Coder<ScanTask> CODER = new SerializedCoder<>(ScanTask.class);

  private final ArrayList<Entry> tasks;

  /** A task, deflated once it travels: runners copy a source often, and it may name many files. */
  private static final class Entry implements Serializable {
    private static final long serialVersionUID = 1L;

    private final long diskBytes;
    private final transient @Nullable ScanTask original;
    private byte @Nullable [] deflated;

    Entry(ScanTask task) {
      diskBytes = task.diskBytes();
      original = task;
    }

    ScanTask task() {
      if (original != null) {
        return original;
      }
      try (InputStream in =
          new InflaterInputStream(new ByteArrayInputStream(requireNonNull(deflated)))) {
        return SerializedCoder.deserialize(ScanTask.class, in.readAllBytes());
      } catch (IOException impossible) {
        throw new UncheckedIOException(impossible);
      }
    }

    private synchronized void writeObject(ObjectOutputStream out) throws IOException {
      if (deflated == null) {
        byte[] serialized = SerializedCoder.serialize(task());
        try (InputStream in = new DeflaterInputStream(new ByteArrayInputStream(serialized))) {
          deflated = in.readAllBytes();
        }
      }
      out.defaultWriteObject();
    }
  }

  private TaskSource(List<Entry> tasks) {
    this.tasks = new ArrayList<>(tasks);
  }

  static TaskSource of(List<ScanTask> tasks) {
    return new TaskSource(tasks.stream().map(Entry::new).toList());
  }

  /** Returns the step that emits the tasks, in the form that suits a pipeline's runner. */
  PTransform<PBegin, PCollection<ScanTask>> read(PBegin begin) {
    return Primitive.appliesTo(begin) ? Primitive.read(this) : Read.from(this);
  }

  @Override
  public List<TaskSource> split(long desiredBytes, PipelineOptions options) {
    return tasks.stream().map(task -> new TaskSource(List.of(task))).toList();
  }

  @Override
  public long getEstimatedSizeBytes(PipelineOptions options) {
    return diskBytes();
  }

  long diskBytes() {
    return tasks.stream().mapToLong(task -> task.diskBytes).sum();
  }

  @Override
  public Coder<ScanTask> getOutputCoder() {
    return CODER;
  }

  @Override
  public BoundedReader<ScanTask> createReader(PipelineOptions options) {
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
      public ScanTask getCurrent() {
        if (current < 0 || current >= tasks.size()) {
          throw new NoSuchElementException();
        }
        return tasks.get(current).task();
      }

      @Override
      public BoundedSource<ScanTask> getCurrentSource() {
        return TaskSource.this;
      }

      @Override
      public void close() {}
    };
  }
}
