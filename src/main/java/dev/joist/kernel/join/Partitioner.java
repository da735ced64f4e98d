package dev.joist.kernel.join;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;

/** Sorts encoded rows into partitions by the hash of their key, until the caller takes them. */
public final class Partitioner {

  private final boolean matchMissing;

  /** Zero if the join has no key, so that any row could match any other. */
  private final int hashMask;

  private final Bytes[] partitions;
  private final int[] rows;
  private long memoryBytes;
  private int nextForMissing;

  /** A partitioner that begins with room for about this many bytes of rows. */
  public Partitioner(int partitionCount, KeyRule key, long expectedBytes) {
    matchMissing = key.matchMissing();
    hashMask = key.labelOnly() ? 0 : -1;
    partitions = new Bytes[partitionCount];
    Arrays.setAll(
        partitions, partition -> new Bytes((int) (expectedBytes / partitionCount * 9 / 8)));
    rows = new int[partitionCount];
  }

  public void add(RowBatch batch) {
    long added = (long) Slice.INDEX_BYTES_PER_ROW * batch.count();
    long matchable = batch.matchable(matchMissing);
    for (int i = 0; i < batch.count(); i++) {
      int partition;
      if ((matchable >>> i & 1) != 0) {
        partition = Swar.spread((int) (batch.hash(i) >>> 32) & hashMask, partitions.length);
      } else {
        // These match nothing anywhere, so they are spread round-robin and make no hot partition.
        partition = nextForMissing;
        nextForMissing = (nextForMissing + 1) % partitions.length;
      }
      Bytes into = partitions[partition];
      int before = into.size();
      batch.write(i, into);
      added += into.size() - before;
      rows[partition]++;
    }
    memoryBytes += added;
  }

  /** The {@link Slice#memoryBytes} of all that is held. */
  public long memoryBytes() {
    return memoryBytes;
  }

  public Bytes bytes(int partition) {
    return partitions[partition];
  }

  public int rows(int partition) {
    return rows[partition];
  }

  /** Forgets the rows. Buffers are kept, unless a passing hot key has blown them up. */
  public void clear() {
    long largestKept = 2 * memoryBytes / partitions.length + 256;
    for (int partition = 0; partition < partitions.length; partition++) {
      if (partitions[partition].array().length > largestKept) {
        partitions[partition] = new Bytes();
      }
      partitions[partition].clear();
    }
    Arrays.fill(rows, 0);
    memoryBytes = 0;
  }
}
