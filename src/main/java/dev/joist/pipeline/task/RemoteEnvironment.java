package dev.joist.pipeline.task;

import dev.joist.kernel.fingerprint.FingerprintTable;
import dev.joist.resources.MemoryPool;
import dev.joist.storage.IfExists;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.table.FragmentWriter;
import dev.joist.table.LineIndex;
import dev.joist.table.SharedTexts;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The environment of tasks on Spark or Flink. They may run anywhere and twice, so they meet only
 * through files, and nothing that one of them counts or deletes can be relied on.
 */
final class RemoteEnvironment implements TaskEnvironment {
  private static final String MANIFEST = "manifest";

  private final Location staging;
  private final long buildBytes;
  private final ProgressMeter meter;
  private final SharedValues shared = new SharedValues(SharedValues.Holding.WHILE_HEAP_LASTS);

  RemoteEnvironment(RunContext run, ProgressMeter meter) {
    staging = run.staging();
    buildBytes = run.workers().maxBuildBytes();
    this.meter = meter;
  }

  @Override
  public ProgressMeter meter() {
    return meter;
  }

  @Override
  public SharedValues shared() {
    return shared;
  }

  @Override
  public int idleThreads() {
    return 1;
  }

  /** Returns a pool of one share, since it is not known how many tasks a worker runs. */
  @Override
  public MemoryPool tableMemory() {
    return new MemoryPool(buildBytes, 1);
  }

  @Override
  public LineIndex lines(int input, int file) {
    throw new IllegalStateException("Splits that share no memory cannot check their guesses");
  }

  @Override
  public SharedTexts texts() {
    throw new IllegalStateException("Splits that share no memory cannot share a text");
  }

  @Override
  public FingerprintTable fingerprints(long rows) {
    throw new IllegalStateException("Tasks that share no memory cannot compare fingerprints");
  }

  @Override
  public void releaseFingerprints() {
    // It has none.
  }

  /** A task that runs twice would add its rows twice, so no sum is kept. */
  @Override
  public long addOutputRows(int join, long rows) {
    return rows;
  }

  @Override
  public Optional<FragmentWriter> appendToResult(int join, TaskOutput.OutputOrder order) {
    return Optional.empty();
  }

  @Override
  public boolean deletesBlocksEarly() {
    return false;
  }

  @Override
  public void retain(Blob.Stored block) {
    // Every file is kept until the pipeline ends.
  }

  @Override
  public void discard(List<? extends Blob> blocks) {
    // A task that runs again would need them.
  }

  @Override
  public void putManifest(TaskResult sum) throws IOException {
    Location draft = staging.child(MANIFEST + "-" + UUID.randomUUID());
    try (OutputStream out = draft.create()) {
      TaskResult.CODER.encode(sum, out);
    }
    draft.renameTo(staging.child(MANIFEST), IfExists.REPLACE);
  }

  @Override
  public TaskResult manifest() throws IOException {
    if (!staging.child(MANIFEST).exists()) {
      throw new IOException(
          "The pipeline left no manifest in "
              + staging
              + ". Joist must stay attached until it ends");
    }
    try (InputStream in = new BufferedInputStream(staging.child(MANIFEST).open(0))) {
      return TaskResult.CODER.decode(in);
    }
  }

  @Override
  public void close() {
    // It holds nothing open.
  }
}
