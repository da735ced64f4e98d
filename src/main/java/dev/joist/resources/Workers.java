package dev.joist.resources;

import dev.joist.table.ReadOptions;
import java.io.Serializable;

/**
 * What is known of the runner's workers, and the shares of their memory that each use gets.
 *
 * @param deployment where they run
 * @param parallelism how many tasks run at once, at least
 * @param taskMemoryBytes the heap that one task has
 * @param maxSharedTableBytes the memory that the table of a broadcast may take in one JVM
 * @param smallInputBytes up to this size an input is broadcast if it fits at all, so that users can
 *     rely on the order of the rows
 */
public record Workers(
    Deployment deployment,
    int parallelism,
    long taskMemoryBytes,
    long maxSharedTableBytes,
    long smallInputBytes)
    implements Serializable {

  private static final long MIB = 1 << 20;
  private static final long MAX_LOCAL_BLOCKS = 200_000;
  private static final long MAX_SHORT_RUNS = 4096;

  public static final long SMALL_INPUT_BYTES = 32 * MIB;

  /** The rows of a table lie in one array. */
  public static final long MAX_BUILD_BYTES = 1024 * MIB;

  /** Where the workers run. */
  public enum Deployment {
    /** Joist's own runner, which starts a step's tasks in their order and never repeats one. */
    LOCAL,
    /** The direct runner, which keeps every element in its heap. */
    DIRECT,
    /** Spark or Flink inside the driver's process. */
    EMBEDDED,
    /** Other processes. */
    CLUSTER
  }

  public boolean isRemote() {
    return deployment == Deployment.CLUSTER;
  }

  /** Returns whether all tasks run in the driver's JVM, and none runs twice. */
  public boolean runsTasksOnce() {
    return !hasOwnShuffle();
  }

  private boolean hasOwnShuffle() {
    return deployment == Deployment.EMBEDDED || deployment == Deployment.CLUSTER;
  }

  /** Returns the memory of the rows that a task sorts into partitions before it writes them out. */
  public long sortBufferBytes() {
    // The local runner pays nothing for a block, so its buffer can be one that fits the cache.
    long mostMib = deployment == Deployment.LOCAL ? 16 : isRemote() ? 256 : 48;
    return Math.min(taskMemoryBytes / 4, mostMib * MIB);
  }

  /**
   * Returns how much memory of rows a task should gather before it flushes them, in a shuffle of
   * the given size.
   */
  public long minRunBytes(long shuffledBytes) {
    return deployment == Deployment.LOCAL
        ? Math.max(2 * MIB, shuffledBytes / MAX_SHORT_RUNS)
        : sortBufferBytes();
  }

  /** Returns the memory of the largest build side that a task holds without borrowing. */
  public long maxBuildBytes() {
    return Math.min(taskMemoryBytes / 3, MAX_BUILD_BYTES);
  }

  /** Returns the memory of the largest Bloom filter, which the tasks of a JVM share. */
  public long maxFilterBytes() {
    return Math.min(taskMemoryBytes / 8, 128 * MIB);
  }

  /** Returns the bytes that one task may emit inline. Spark queues them before it passes any on. */
  public long maxInlineBytes() {
    return hasOwnShuffle() ? taskMemoryBytes / 6 : Math.min(taskMemoryBytes / 64, MIB / 4);
  }

  /** Returns the bytes of blocks that may wait in the heap. The direct runner may copy each. */
  public long heldBlocksBytes() {
    return deployment == Deployment.LOCAL ? maxSharedTableBytes / 3 : 0;
  }

  /** Returns the memory of the largest table worth sharing. Spark's driver holds copies of it. */
  public long worthSharingBytes() {
    return hasOwnShuffle()
        ? Math.min(taskMemoryBytes / 3, 256 * MIB)
        : Math.min(maxSharedTableBytes, 768 * MIB);
  }

  /**
   * Returns how the driver finds the rows of files of this total size. It counts them where they
   * might be broadcast to a cluster, since YARN lets a driver run no second pipeline.
   */
  public ReadOptions.RowEstimate rowEstimate(long fileBytes) {
    return isRemote() && fileBytes <= Math.max(worthSharingBytes(), smallInputBytes)
        ? ReadOptions.RowEstimate.COUNTED
        : ReadOptions.RowEstimate.SAMPLED;
  }

  /**
   * Returns enough tasks to keep every worker busy to the end. The direct runner gets few, since it
   * makes a bundle of each task's blocks for each group.
   */
  public int enoughTasks() {
    return deployment == Deployment.DIRECT ? 2 * parallelism + 4 : 8 * parallelism;
  }

  /**
   * Returns how many bytes a task should read if it must hold its output until its turn to append.
   */
  public long turnTaskBytes() {
    return Math.min(16 * MIB, maxHeldOutputBytes() / parallelism / 3);
  }

  /** Returns the bytes of rows that all tasks together may hold until it is their turn. */
  public long maxHeldOutputBytes() {
    return parallelism * Math.min(24 * MIB, Math.max(MIB, taskMemoryBytes / 4));
  }

  /** Returns how many bytes a task should read if it probes a broadcast table itself. */
  public long probeTaskBytes(long inputBytes) {
    long even =
        Math.max(inputBytes / enoughTasks() + 1, (deployment == Deployment.LOCAL ? 4 : 16) * MIB);
    return hasOwnShuffle() ? Math.min(even, 1024 * MIB) : even;
  }

  /**
   * Returns how many bytes a task should read if it sends its rows on in blocks. Each such task has
   * files that every group must open, and both sides share the threads. So the local runner gets
   * half as many.
   */
  public long blockTaskBytes(long inputBytes) {
    if (hasOwnShuffle()) {
      return Math.min(probeTaskBytes(inputBytes), Math.max(maxInlineBytes() / 2, MIB));
    }
    return probeTaskBytes(deployment == Deployment.LOCAL ? 2 * inputBytes : inputBytes);
  }

  /**
   * Returns the partitions for a shuffle.
   *
   * @param buildBytes the memory of all that goes into hash tables
   */
  public Partitioning partition(long buildBytes, long leftBytes, long rightBytes) {
    long bytes = leftBytes + rightBytes;
    long groups = Math.min(enoughTasks(), bytes / Math.min(MIB, taskMemoryBytes) + 1);
    if (hasOwnShuffle()) {
      // Spark holds a whole group in its heap, more than once.
      groups = Math.max(groups, bytes / Math.max(taskMemoryBytes / 24, MIB) + 1);
    }
    // Use enough partitions for each table to fit the processor's cache, unless that would make the
    // slices too small.
    long forCache = Math.min(buildBytes / (3 * MIB), sortBufferBytes() / (16 << 10));
    long forMemory = Math.min(buildBytes / (maxBuildBytes() / 2), sortBufferBytes() / 256);
    long perGroup = Math.max(forCache, forMemory) / groups + 1;
    return new Partitioning((int) groups, (int) perGroup, leftBytes, rightBytes, 0);
  }

  /** Returns the partitions for putting so many bytes of rows in order. */
  public Partitioning partitionByRowId(long bytes) {
    Partitioning usual = partition(bytes, bytes, 0);
    if (deployment != Deployment.LOCAL) {
      return usual;
    }
    // Tasks take turns to append, so keep them small. The limit is the number of block addresses
    // that the heap can hold.
    long runs = bytes / sortBufferBytes() + 1;
    long small = Math.min(bytes / Math.max(MIB, turnTaskBytes()), MAX_LOCAL_BLOCKS / runs);
    int groups = (int) Math.max(usual.groups(), Math.min(small, usual.partitions()));
    return new Partitioning(groups, (usual.partitions() - 1) / groups + 1, bytes, 0, 0);
  }
}
