package dev.joist.pipeline.task;

import dev.joist.job.Side;
import dev.joist.storage.blob.StoredRows;
import java.io.Serializable;

/**
 * The build side of a hot partition. Every task that probes with a share of the other side builds
 * its own table from it.
 *
 * @param partition identifies the partition within its join. The address of the rows cannot,
 *     because a retried task stores them elsewhere.
 */
public record HotBuildSide(int partition, Side side, StoredRows rows) implements Serializable {}
