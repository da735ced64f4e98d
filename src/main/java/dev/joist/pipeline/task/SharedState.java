package dev.joist.pipeline.task;

import dev.joist.physical.Plan;
import dev.joist.table.LineIndex;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.IOUtils;

/**
 * What the tasks of one pipeline share if they all run in the driver's JVM, and none runs twice.
 * Thread-safe.
 */
public final class SharedState implements Closeable {
  private static final Map<String, SharedState> RUNNING = new ConcurrentHashMap<>();

  private final String runId;
  private final Map<Long, LineIndex> lines = new ConcurrentHashMap<>();
  private final Map<Integer, AtomicLong> outputRows = new ConcurrentHashMap<>();
  private final Map<String, AtomicInteger> blocks = new ConcurrentHashMap<>();
  private final Optional<AppendedFile> result;

  private int appendingJoin = -1;

  private SharedState(String runId, Optional<AppendedFile> result) {
    this.runId = runId;
    this.result = result;
  }

  /** Begins to share, on the driver, until this is closed. */
  public static SharedState open(RunContext run, Plan plan) throws IOException {
    Optional<byte[]> prefix = plan.appendedResult().map(Plan.AppendedResult::prefix);
    SharedState state =
        new SharedState(
            run.id(),
            prefix.isPresent()
                ? Optional.of(new AppendedFile(run, prefix.get()))
                : Optional.empty());
    plan.appendedResult().ifPresent(result -> state.appendingJoin = result.join());
    RUNNING.put(run.id(), state);
    return state;
  }

  static SharedState of(RunContext run) {
    SharedState state = RUNNING.get(run.id());
    if (state == null) {
      throw new CancellationException("The run has ended");
    }
    return state;
  }

  public LineIndex lines(int input, int file) {
    return lines.computeIfAbsent((long) input << 32 | file, absent -> new LineIndex());
  }

  /** Adds to the rows that a join's tasks have made, and returns them all. */
  long addOutputRows(int join, long rows) {
    return outputRows.computeIfAbsent(join, absent -> new AtomicLong()).addAndGet(rows);
  }

  /** Returns the count of the blocks in a scratch file that are still needed. */
  public AtomicInteger blocksIn(String file) {
    return blocks.computeIfAbsent(file, absent -> new AtomicInteger());
  }

  /** Returns the join whose result that file holds. */
  int appendingJoin() {
    return appendingJoin;
  }

  /** Returns the file of the job's result, if tasks append to it. */
  public Optional<AppendedFile> result() {
    return result;
  }

  @Override
  public void close() throws IOException {
    RUNNING.remove(runId);
    IOUtils.close(result.orElse(null));
  }
}
