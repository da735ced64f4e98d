package dev.joist.pipeline.task;

import dev.joist.kernel.fingerprint.FingerprintTable;
import dev.joist.kernel.join.OutputKind;
import dev.joist.physical.Plan;
import dev.joist.resources.MemoryPool;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.table.FragmentWriter;
import dev.joist.table.LineIndex;
import dev.joist.table.SharedTexts;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The environment of tasks that all run in the driver's JVM, and of which none runs twice. They
 * share memory.
 */
final class LocalEnvironment implements TaskEnvironment {
  private final Location scratch;
  private final int threads;
  private final MemoryPool tableMemory;
  private final SharedTexts texts = new SharedTexts();
  private final ProgressMeter meter;
  private final SharedValues shared = new SharedValues(SharedValues.Holding.UNTIL_RELEASED);
  private final Map<Long, LineIndex> lines = new ConcurrentHashMap<>();
  private final Map<Integer, AtomicLong> outputRows = new ConcurrentHashMap<>();

  /** For each scratch file, how many of its blocks are still needed. */
  private final Map<String, AtomicInteger> blocks = new ConcurrentHashMap<>();

  /** The appended file, by the number of the join whose result it holds. */
  private final Map<Integer, AppendedFile> appended = new HashMap<>();

  private @Nullable FingerprintTable fingerprints;
  private volatile @Nullable TaskResult sum;

  LocalEnvironment(RunContext run, Optional<Plan.AppendedResult> result, ProgressMeter meter)
      throws IOException {
    scratch = run.scratch();
    threads = run.workers().parallelism();
    tableMemory = new MemoryPool(run.workers().maxBuildBytes(), threads);
    this.meter = meter;
    if (result.isPresent()) {
      appended.put(result.get().join(), new AppendedFile(run, result.get().prefix()));
    }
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
    return threads;
  }

  @Override
  public MemoryPool tableMemory() {
    return tableMemory;
  }

  @Override
  public LineIndex lines(int input, int file) {
    return lines.computeIfAbsent((long) input << 32 | file, absent -> new LineIndex());
  }

  @Override
  public SharedTexts texts() {
    return texts;
  }

  @Override
  public synchronized FingerprintTable fingerprints(long rows) {
    if (fingerprints == null) {
      fingerprints = new FingerprintTable(rows);
    }
    return fingerprints;
  }

  @Override
  public synchronized void releaseFingerprints() {
    fingerprints = null;
  }

  @Override
  public long addOutputRows(int join, long rows) {
    return outputRows.computeIfAbsent(join, absent -> new AtomicLong()).addAndGet(rows);
  }

  @Override
  public Optional<FragmentWriter> appendToResult(int join, TaskOutput.OutputOrder order) {
    return Optional.ofNullable(appended.get(join)).map(file -> file.open(order));
  }

  @Override
  public boolean deletesBlocksEarly() {
    return true;
  }

  @Override
  public void retain(Blob.Stored block) {
    blocksIn(block).incrementAndGet();
  }

  @Override
  public void discard(List<? extends Blob> done) throws IOException {
    for (Blob block : done) {
      if (block instanceof Blob.Stored stored && blocksIn(stored).decrementAndGet() == 0) {
        scratch.child(stored.file()).delete();
      }
    }
  }

  private AtomicInteger blocksIn(Blob.Stored block) {
    return blocks.computeIfAbsent(block.file(), absent -> new AtomicInteger());
  }

  @Override
  public void putManifest(TaskResult all) {
    sum = all;
  }

  @Override
  public TaskResult manifest() throws IOException {
    TaskResult all = sum;
    if (all == null) {
      throw new IOException("The pipeline left no manifest");
    }
    appended.forEach(
        (join, file) -> all.fragments().add(join, OutputKind.RESULT, -1, file.prefix()));
    return all;
  }

  @Override
  public void close() throws IOException {
    try (texts) {
      IOUtils.close(appended.values().toArray(Closeable[]::new));
    }
  }
}
