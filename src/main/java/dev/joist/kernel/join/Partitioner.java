package dev.joist.kernel.join;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.PartitionBuffers;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Swar;

/** Sorts encoded rows into partitions by the hash of their key. */
public final class Partitioner {
  private final PartitionBuffers partitions;
  private final boolean matchMissing;

  /** Zero if the join has no key, so that any row could match any other. */
  private final int hashMask;

  private int nextForMissing;

  public Partitioner(PartitionBuffers partitions, KeyRule key) {
    this.partitions = partitions;
    matchMissing = key.matchMissing();
    hashMask = key.labelOnly() ? 0 : -1;
  }

  public void add(RowBatch batch) {
    long matchable = batch.matchable(matchMissing);
    for (int i = 0; i < batch.count(); i++) {
      int partition;
      if ((matchable >>> i & 1) != 0) {
        partition = Swar.spread((int) (batch.hash(i) >>> 32) & hashMask, partitions.count());
      } else {
        // These match nothing anywhere, so they are spread round-robin and make no hot partition.
        partition = nextForMissing;
        nextForMissing = (nextForMissing + 1) % partitions.count();
      }
      Bytes into = partitions.bytes(partition);
      int before = into.size();
      batch.write(i, into);
      partitions.added(partition, into.size() - before);
    }
  }
}
