package dev.joist.pipeline.shuffle;

import dev.joist.kernel.join.Partitioner;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.plan.resources.Partitioning;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobFile;
import dev.joist.storage.blob.Frames;
import dev.joist.storage.codec.Codec;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.KV;

/**
 * Sorts one task's rows into blocks, one for each group in each run of rows. Blocks are inline, for
 * the runner's own shuffle, up to a few times a group's fair share. The excess is stored, so no
 * group outgrows a worker's heap however hot its keys are.
 */
public final class BlockWriter implements RowBatch.Sink, Closeable {
  private static final int FAIR_SHARES = 3;

  /** Larger slices would be no quicker to write or to read. */
  private static final long MAX_SLICE_BYTES = 1 << 20;

  private final Partitioning partitioning;
  private final int task;
  private final long sortBufferBytes;
  private final Partitioner partitioner;
  private final BlobFile file;
  private final long[] groupAllowance;
  private final List<KV<Integer, ShuffleElement>> blocks = new ArrayList<>();
  private long taskAllowance;
  private long inlineBytes;
  private long runs;

  /**
   * A writer for rows of this layout.
   *
   * @param expectedBytes the task's part of what the plan expects, which is what groups are sized
   *     for
   */
  public BlockWriter(
      RunContext run, Partitioning partitioning, RowLayout layout, int task, long expectedBytes) {

    this.partitioning = partitioning;
    this.task = task;
    sortBufferBytes =
        Math.min(run.workers().sortBufferBytes(), partitioning.partitions() * MAX_SLICE_BYTES);
    // A little over half of the memory of narrow rows is their bytes.
    long firstRun = Math.min(expectedBytes, sortBufferBytes * 5 / 9);
    partitioner = new Partitioner(partitioning.partitions(), layout.key(), firstRun);
    file = new BlobFile(run.scratch(), Codec.NONE);
    taskAllowance =
        Math.max(run.workers().maxInlineBytes(), partitioning.heapBytesOfTask(expectedBytes));
    groupAllowance = new long[partitioning.groups()];
    Arrays.fill(
        groupAllowance,
        FAIR_SHARES * expectedBytes / partitioning.groups()
            + (long) Frames.HEADER_BYTES * partitioning.perGroup()
            + 256);
  }

  @Override
  public void accept(RowBatch batch) throws IOException {
    partitioner.add(batch);
    if (partitioner.memoryBytes() >= sortBufferBytes) {
      writeRun();
    }
  }

  private void writeRun() throws IOException {
    long order = ShuffleElement.Rows.order(task, runs++);
    for (int group = 0; group < partitioning.groups(); group++) {
      int first = group * partitioning.perGroup();
      int end = first + partitioning.perGroup();
      long bytes = IntStream.range(first, end).mapToLong(p -> partitioner.bytes(p).size()).sum();
      if (bytes == 0) {
        continue;
      }
      bytes += (long) Frames.HEADER_BYTES * partitioning.perGroup();
      Blob blob;
      if (bytes <= Math.min(taskAllowance, groupAllowance[group])) {
        taskAllowance -= bytes;
        inlineBytes += bytes;
        groupAllowance[group] -= bytes;
        blob = inline(first, end, (int) bytes);
      } else {
        blob = store(first, end);
      }
      blocks.add(KV.of(group, new ShuffleElement.Rows(order, blob)));
    }
    partitioner.clear();
  }

  private Blob inline(int first, int end, int bytes) {
    ByteBuffer block = ByteBuffer.allocate(bytes);
    for (int partition = first; partition < end; partition++) {
      Bytes rows = partitioner.bytes(partition);
      block.put(Frames.header(rows.size(), partitioner.rows(partition)));
      block.put(rows.array(), 0, rows.size());
    }
    return new Blob.Inline(block.array());
  }

  private Blob store(int first, int end) throws IOException {
    long start = file.lengthBytes();
    for (int partition = first; partition < end; partition++) {
      Bytes rows = partitioner.bytes(partition);
      file.write(Frames.header(rows.size(), partitioner.rows(partition)), 0, Frames.HEADER_BYTES);
      file.write(rows.array(), 0, rows.size());
    }
    return file.since(start);
  }

  /**
   * Emits the blocks, once the stored ones can be read, and then the result. Returns their bytes.
   */
  public long finish(TaskResult result, Consumer<KV<Integer, ShuffleElement>> out)
      throws IOException {
    writeRun();
    file.close();
    blocks.forEach(out);
    out.accept(KV.of(ShuffleElement.RESULTS_GROUP, new ShuffleElement.Done(result)));
    return file.lengthBytes() + inlineBytes;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
