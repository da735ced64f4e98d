package dev.joist.driver;

import dev.joist.physical.Plan;
import java.util.concurrent.Semaphore;

/**
 * Shares one JVM's heap among its jobs. Each job sizes its tasks and tables for the whole heap, so
 * it waits here until the most that it could use is free. Large jobs therefore take turns, which
 * costs little, as one keeps every core busy.
 */
public final class HeapBudget {
  private static final int HEAP_MIB = (int) (Runtime.getRuntime().maxMemory() >> 20);

  /** In a table, a row of two bytes takes about twenty times that, and a check adds variants. */
  private static final int MAX_BYTES_PER_INPUT_BYTE = 64;

  private static final int PIPELINE_MIB = 4;
  private static final int SMALL_JOB_MIB = HEAP_MIB / 32;

  private static final Semaphore LARGE_JOBS = new Semaphore(HEAP_MIB, true);

  /** Small jobs have room of their own, in the share that large ones leave to the runner. */
  private static final Semaphore SMALL_JOBS = new Semaphore(4 * SMALL_JOB_MIB, true);

  private HeapBudget() {}

  /** Heap that is set aside until this is closed, once. */
  public interface Reservation extends AutoCloseable {
    @Override
    void close();
  }

  /**
   * Waits until the heap has room for a plan's tasks. Jobs are served in the order that they ask.
   */
  public static Reservation reserve(Plan plan) throws InterruptedException {
    if (plan.workers().isRemote()) {
      return () -> {};
    }
    int mib = (int) Math.min(HEAP_MIB, maxMib(plan));
    Semaphore pool = mib <= SMALL_JOB_MIB ? SMALL_JOBS : LARGE_JOBS;
    pool.acquire(mib);
    return () -> pool.release(mib);
  }

  private static long maxMib(Plan plan) {
    // Nothing bounds the result that a chain joins again, nor an archive that was not decompressed.
    if (plan.joins().size() > 1
        || !plan.sources().stream().allMatch(input -> input.size().exact())) {
      return HEAP_MIB;
    }
    long bytes = plan.sources().stream().mapToLong(input -> input.size().dataBytes()).sum();
    return PIPELINE_MIB + ((MAX_BYTES_PER_INPUT_BYTE * bytes) >> 20);
  }
}
