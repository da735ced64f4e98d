package dev.joist.pipeline.join;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Slice;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.shuffle.BlockGroup;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.HotBuildSide;
import dev.joist.pipeline.task.RunContext;
import dev.joist.report.Progress;
import dev.joist.resources.Partitioning;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobFile;
import dev.joist.storage.blob.Frames;
import dev.joist.storage.blob.StoredRows;
import dev.joist.storage.codec.Codec;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Handles skew. It finds the partitions of one group that would keep its task busy long after the
 * others, and splits their probe side into shares for tasks of their own. The shares are shuffled
 * as addresses in scratch files, not as rows.
 */
final class HotPartitions implements Closeable {
  private final RunContext run;
  private final JoinCondition condition;
  private final long maxBuildBytes;
  private final long meanGroupBytes;
  private final long hotBytes;
  private final BlobFile file;
  private final Bytes buffer = new Bytes();
  private final List<ShuffleElement.Share> shares = new ArrayList<>();
  private int partition;

  HotPartitions(RunContext run, JoinSpec spec, int group, BlockGroup blocks) {
    Partitioning partitioning = spec.shuffle().partitioning();
    this.run = run;
    condition = spec.condition();
    maxBuildBytes = run.workers().maxBuildBytes();
    meanGroupBytes =
        Math.max(partitioning.groupBytes(), blocks.bytesOfAllGroups() / partitioning.groups());
    hotBytes =
        spec.shuffle().sharesHotPartitions()
            ? meanGroupBytes / partitioning.perGroup() + meanGroupBytes * 3 / 4
            : Long.MAX_VALUE;
    file = new BlobFile(run.scratch(), Codec.NONE);
    partition = group * partitioning.perGroup() - 1;
  }

  /**
   * Must be called for each partition of the group in turn. Returns true if it split the partition
   * into shares, and false if the caller must join it.
   */
  boolean take(List<Slice> left, List<Slice> right) throws IOException {
    partition++;
    long leftBytes = Slice.totalBytes(left);
    long rightBytes = Slice.totalBytes(right);
    if (leftBytes + rightBytes <= hotBytes) {
      return false;
    }
    boolean buildRight =
        !condition.needs().mayBuild().contains(Side.LEFT) || rightBytes <= leftBytes;
    long probeBytes = buildRight ? leftBytes : rightBytes;
    List<Slice> build = buildRight ? right : left;
    List<Slice> probe = buildRight ? left : right;
    // Each share builds the table again, so a share must be large enough for probing to dominate.
    long shareBytes = Math.max(meanGroupBytes / 2, 2 * Slice.totalBytes(build)) + 1;
    if (probeBytes < 2 * shareBytes || condition.memoryBytes(build) > maxBuildBytes) {
      return false;
    }
    run.expectProgress(Progress.Phase.JOINING, probeBytes);
    HotBuildSide built =
        new HotBuildSide(partition, buildRight ? Side.RIGHT : Side.LEFT, store(build));

    long count = probeBytes / shareBytes;
    List<StoredRows> share = new ArrayList<>();
    long doneBytes = 0;
    int number = 0;
    for (Slice slice : probe) {
      share.add(address(slice));
      doneBytes += slice.bytes();
      if (doneBytes == probeBytes || doneBytes >= (number + 1) * (probeBytes / count + 1)) {
        shares.add(new ShuffleElement.Share(built, number++, List.copyOf(share)));
        share.clear();
      }
    }
    return true;
  }

  private StoredRows address(Slice slice) throws IOException {
    return slice instanceof Frames.Frame frame && frame.blob() instanceof Blob.Stored blob
        ? new StoredRows(
            new Blob.Stored(blob.file(), blob.offset() + frame.start(), frame.bytes()),
            frame.rows())
        : store(List.of(slice));
  }

  private StoredRows store(List<Slice> slices) throws IOException {
    long start = file.lengthBytes();
    Slice.forEach(slices, buffer, rows -> file.write(rows.array(), 0, rows.size()));
    return new StoredRows(file.since(start), Math.toIntExact(Slice.totalRows(slices)));
  }

  /** Returns the shares, whose rows can now be read, and outlast the group's blocks. */
  List<ShuffleElement.Share> finish() throws IOException {
    file.close();
    for (ShuffleElement.Share share : shares) {
      run.environment().retain(share.build().rows().blob());
      share.probe().forEach(rows -> run.environment().retain(rows.blob()));
    }
    return shares;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
