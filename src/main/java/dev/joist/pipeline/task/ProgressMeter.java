package dev.joist.pipeline.task;

import static java.util.Objects.requireNonNull;

import dev.joist.report.Progress;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Progress, as told by the tasks that run in the driver's JVM. Beam's metrics would not do: they
 * arrive only when a bundle ends. Nothing here is exact, and no result depends on it.
 */
public final class ProgressMeter {

  /** The output is a runaway when it has this many rows for each row read. */
  private static final int RUNAWAY_RATIO = 10;

  private static final int RUNAWAY_ROWS = 100_000;

  private final long started = System.nanoTime();
  private final Map<Progress.Phase, AtomicLong> done = new EnumMap<>(Progress.Phase.class);
  private final Map<Progress.Phase, AtomicLong> total = new EnumMap<>(Progress.Phase.class);
  private final AtomicLong rowsRead = new AtomicLong();
  private final AtomicLong rowsWritten = new AtomicLong();
  private final AtomicBoolean warnedOfRunaway = new AtomicBoolean();
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private volatile Progress.Phase phase = Progress.Phase.PLANNING;

  public ProgressMeter() {
    for (Progress.Phase each : Progress.Phase.values()) {
      done.put(each, new AtomicLong());
      total.put(each, new AtomicLong());
    }
  }

  /** Forgets the work so far, which will be done again. */
  public void restart() {
    Stream.of(done.values(), total.values(), List.of(rowsRead, rowsWritten))
        .flatMap(Collection::stream)
        .forEach(count -> count.set(0));
  }

  public void expect(Progress.Phase of, long bytes) {
    requireNonNull(total.get(of)).addAndGet(bytes);
  }

  public void advance(Progress.Phase of, long bytes) {
    phase = of;
    requireNonNull(done.get(of)).addAndGet(bytes);
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  public void read(long rows) {
    rowsRead.addAndGet(rows);
  }

  /** Counts the rows of a join that has no limit of its own. */
  void wrote(long rows) {
    long written = rowsWritten.addAndGet(rows);
    long read = rowsRead.get();
    if (written > Math.max(RUNAWAY_ROWS, RUNAWAY_RATIO * read)
        && !warnedOfRunaway.getAndSet(true)) {
      warn(
          "The output already has over "
              + RUNAWAY_RATIO
              + " times the rows that were read, so keys repeat on both sides. joist check gives"
              + " its size without writing it, and --max-output-rows sets a limit.");
    }
  }

  public Progress progress() {
    Progress.Phase now = phase;
    long bytes = requireNonNull(total.get(now)).get();
    return new Progress(
        now,
        Math.min(bytes, requireNonNull(done.get(now)).get()),
        bytes,
        Duration.ofNanos(System.nanoTime() - started),
        warnings);
  }
}
