package dev.joist.pipeline.shuffle;

import dev.joist.job.Side;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.row.Slice;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.join.CoGbkResult;

/** The blocks of both sides that a shuffle brought together, walked one partition at a time. */
public final class BlockGroup implements Closeable {

  private final RunContext run;
  private final BlobReader reader;
  private final List<Blob> left;
  private final List<Blob> right;
  private final long runBytes;

  public BlockGroup(RunContext run, CoGbkResult grouped) {
    this(run, grouped.getAll(ShuffleElement.LEFT), grouped.getAll(ShuffleElement.RIGHT));
  }

  public BlockGroup(
      RunContext run, Iterable<ShuffleElement> lefts, Iterable<ShuffleElement> rights) {
    this.run = run;
    reader = new BlobReader(run.scratch());
    List<ShuffleElement.Rows> leftRows = ShuffleElement.rows(lefts);
    List<ShuffleElement.Rows> rightRows = ShuffleElement.rows(rights);
    left = leftRows.stream().map(ShuffleElement.Rows::blob).toList();
    right = rightRows.stream().map(ShuffleElement.Rows::blob).toList();
    runBytes =
        Stream.concat(leftRows.stream(), rightRows.stream())
            .mapToLong(ShuffleElement.Rows::runBytes)
            .sum();
  }

  /** Returns the bytes of all groups together, as far as its own blocks tell. */
  public long bytesOfAllGroups() {
    return runBytes;
  }

  public long bytes(Side side) {
    return (side == Side.LEFT ? left : right).stream().mapToLong(Blob::lengthBytes).sum();
  }

  /** Works on every partition, unless bad data has made that pointless. */
  public void forEachPartition(TaskResult result, PartitionJoiner action) throws IOException {
    if (run.faults().any()) {
      result.skipWork();
      return;
    }
    Frames lefts = new Frames(reader, left);
    Frames rights = new Frames(reader, right);
    while (lefts.hasNext() || rights.hasNext()) {
      run.checkRunning();
      List<Slice> leftSlices = lefts.next();
      List<Slice> rightSlices = rights.next();
      action.join(leftSlices, rightSlices);
      long bytes = Slice.totalBytes(leftSlices) + Slice.totalBytes(rightSlices);
      run.meter().advance(Progress.Phase.JOINING, bytes);
    }
  }

  /** Says that no step will read its blocks again. */
  public void discard() throws IOException {
    reader.close();
    run.environment().discard(left);
    run.environment().discard(right);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
