package dev.joist.pipeline.task;

import dev.joist.job.Side;
import dev.joist.storage.blob.StoredRows;
import java.io.Serializable;

/**
 * The smaller side of a hot partition, which each task that joins a share of the other side builds.
 *
 * @param partition tells it from the join's others. A retried task stores the same rows elsewhere.
 */
public record HotBuildSide(int partition, Side side, StoredRows rows) implements Serializable {}
