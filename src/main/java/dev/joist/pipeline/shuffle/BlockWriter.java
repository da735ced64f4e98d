package dev.joist.pipeline.shuffle;

import dev.joist.kernel.join.Partitioner;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.PartitionBuffers;
import dev.joist.kernel.row.RowBatch;
import dev.joist.pipeline.task.RunContext;
import dev.joist.resources.Partitioning;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobFile;
import dev.joist.storage.blob.Frames;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;

/**
 * Turns one task's partitioned rows into blocks, one for each group each time the buffers are
 * flushed. Blocks travel inline through the runner's shuffle, up to a few times a group's fair
 * share. The excess goes to scratch files, so no group outgrows a worker's heap however skewed the
 * keys are.
 */
public final class BlockWriter implements Closeable {
  private static final int FAIR_SHARES = 3;

  /** Larger slices would be no quicker to write or to read. */
  private static final int MAX_SLICE_BYTES = 1 << 20;

  /** A slice of this size is large enough to amortize its system calls. */
  private static final int AMPLE_SLICE_BYTES = 32 << 10;

  private final Partitioning partitioning;
  private final int task;
  private final long sortBufferBytes;
  private final long minRunBytes;
  private final int pieceBytes;
  private final PartitionBuffers partitions;
  private final RowWalk rows;
  private final BlockFiles files;
  private final long[] groupAllowance;
  private final List<KV<Integer, ShuffleElement>> blocks = new ArrayList<>();
  private final Bytes headers = new Bytes();
  private long runLimit;
  private long taskAllowance;
  private long inlineBytes;
  private long runs;

  /** Finds where rows end. */
  public interface RowWalk {
    /** Returns the index of the row after the one at an index. */
    int next(byte[] bytes, int at);
  }

  /**
   * A writer with nothing in its partitions.
   *
   * @param expectedBytes the task's part of what the plan expects, which is what groups are sized
   *     for
   */
  public BlockWriter(
      RunContext run, Partitioning partitioning, RowWalk rows, int task, long expectedBytes) {
    this.partitioning = partitioning;
    this.rows = rows;
    this.task = task;
    sortBufferBytes =
        Math.min(
            run.workers().sortBufferBytes(), (long) partitioning.partitions() * MAX_SLICE_BYTES);
    minRunBytes =
        Math.min(
            sortBufferBytes,
            run.workers().minRunBytes(partitioning.leftBytes() + partitioning.rightBytes()));
    runLimit = minRunBytes;
    pieceBytes = (int) Math.min(MAX_SLICE_BYTES, partitioning.groupBytes() / 16 + 1);
    // For narrow rows, the bytes are a little over half of the memory that is counted.
    long firstRun = Math.min(expectedBytes, limitOfRun(partitioning.partitions()) * 5 / 9);
    partitions = new PartitionBuffers(partitioning.partitions(), firstRun);
    files = new BlockFiles(run, partitioning.groups());
    taskAllowance =
        Math.max(run.workers().maxInlineBytes(), partitioning.heapBytesOfTask(expectedBytes));
    groupAllowance = new long[partitioning.groups()];
    Arrays.fill(
        groupAllowance,
        FAIR_SHARES * expectedBytes / partitioning.groups()
            + (long) Frames.HEADER_BYTES * partitioning.perGroup()
            + 256);
  }

  /** From now on, stores every block that is worth a file. */
  void storeAll() {
    taskAllowance = Blob.MAX_INLINE_BYTES;
  }

  /** Returns where rows go. Call {@link #afterRows} every so often. */
  public PartitionBuffers partitions() {
    return partitions;
  }

  public void afterRows() throws IOException {
    if (partitions.memoryBytes() >= runLimit) {
      runLimit = limitOfRun(partitions.filled());
      if (partitions.memoryBytes() >= runLimit) {
        writeRun();
        runLimit = minRunBytes;
      }
    }
  }

  /** A run that fills few partitions can be short, and so stay in the processor's cache. */
  private long limitOfRun(int filledPartitions) {
    return Math.min(
        sortBufferBytes, Math.max(minRunBytes, (long) filledPartitions * AMPLE_SLICE_BYTES));
  }

  /** Returns a sink that partitions rows by their keys. */
  public RowBatch.Sink byKey(KeyRule key) {
    Partitioner partitioner = new Partitioner(partitions, key);
    return batch -> {
      partitioner.add(batch);
      afterRows();
    };
  }

  private void writeRun() throws IOException {
    long order = ShuffleElement.Rows.order(task, runs++);
    long runBytes = partitions.sizeBytes(0, partitions.count());
    int[] headerEnds = new int[partitioning.perGroup() + 1];
    for (int group = 0; group < partitioning.groups(); group++) {
      int first = group * partitioning.perGroup();
      long bytes = partitions.sizeBytes(first, first + partitioning.perGroup());
      if (bytes == 0) {
        continue;
      }
      headers.clear();
      for (int i = 0; i < partitioning.perGroup(); i++) {
        addHeader(first + i, runBytes / partitions.count());
        headerEnds[i + 1] = headers.size();
      }
      bytes += headers.size();
      Blob blob;
      if (bytes <= Math.min(taskAllowance, groupAllowance[group])) {
        taskAllowance -= bytes;
        inlineBytes += bytes;
        groupAllowance[group] -= bytes;
        blob = inline(first, headerEnds, (int) bytes);
      } else {
        blob = files.store(group, file -> write(first, headerEnds, file));
      }
      blocks.add(KV.of(group, new ShuffleElement.Rows(order, blob, runBytes)));
    }
    partitions.clear();
  }

  /**
   * Adds a partition's frame header. A frame far above the mean size is cut into pieces, so that
   * several tasks can share a hot partition.
   */
  private void addHeader(int partition, long meanBytes) {
    Bytes frame = partitions.bytes(partition);
    if (frame.size() <= Math.max(2L * pieceBytes, meanBytes + meanBytes / 2)) {
      headers.add(Frames.header(frame.size(), partitions.rows(partition)));
      return;
    }
    List<byte[]> pieces = new ArrayList<>();
    for (int from = 0, to = 0; from < frame.size(); from = to) {
      int count = 0;
      for (int end = Math.min(frame.size(), from + pieceBytes); to < end; count++) {
        to = rows.next(frame.array(), to);
      }
      pieces.add(Frames.header(to - from, count));
    }
    headers.add(Frames.headerOfPieces(pieces.size()));
    pieces.forEach(headers::add);
  }

  private Blob inline(int first, int[] headerEnds, int bytes) {
    ByteBuffer block = ByteBuffer.allocate(bytes);
    for (int i = 0; i < partitioning.perGroup(); i++) {
      Bytes frame = partitions.bytes(first + i);
      block.put(headers.array(), headerEnds[i], headerEnds[i + 1] - headerEnds[i]);
      block.put(frame.array(), 0, frame.size());
    }
    return new Blob.Inline(block.array());
  }

  private void write(int first, int[] headerEnds, BlobFile file) throws IOException {
    for (int i = 0; i < partitioning.perGroup(); i++) {
      Bytes frame = partitions.bytes(first + i);
      file.write(headers.array(), headerEnds[i], headerEnds[i + 1]);
      file.write(frame.array(), 0, frame.size());
    }
  }

  /** Emits the blocks, once the stored ones can be read. Returns their bytes. */
  public long finish(Consumer<KV<Integer, ShuffleElement>> out) throws IOException {
    writeRun();
    files.close();
    blocks.forEach(out);
    return files.lengthBytes() + inlineBytes;
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
