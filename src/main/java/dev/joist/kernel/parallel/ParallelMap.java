package dev.joist.kernel.parallel;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;

/**
 * Maps items on several threads. The results and the first failure are those that a sequential loop
 * would give.
 */
public final class ParallelMap {
  private ParallelMap() {}

  /**
   * Returns how many threads the heap allows, up to {@code most}, if each may buffer a record of
   * the maximum size.
   */
  public static int threadsFor(int most, int maxRecordBytes) {
    return (int)
        Math.max(1, Math.min(most, Runtime.getRuntime().maxMemory() / (4L * maxRecordBytes)));
  }

  /** One numbered part of some work. */
  public interface Part {
    void run(int number) throws IOException;
  }

  /**
   * Runs the parts from 0 up to a count, which are started in their order. None is still running
   * when this ends, even after a failure.
   */
  public static void forEachPart(int count, int threads, Part part) throws IOException {
    if (count == 1 || threads == 1) {
      for (int number = 0; number < count; number++) {
        part.run(number);
      }
      return;
    }
    ExecutorService pool = newPool(threads);
    try {
      List<Future<Integer>> all = new ArrayList<>();
      for (int next = 0; next < count; next++) {
        int number = next;
        all.add(
            pool.submit(
                () -> {
                  part.run(number);
                  return number;
                }));
      }
      for (Future<Integer> one : all) {
        await(one);
      }
    } finally {
      pool.shutdownNow();
      awaitEnd(pool);
    }
  }

  private static void awaitEnd(ExecutorService pool) {
    boolean interrupted = false;
    while (!pool.isTerminated()) {
      try {
        pool.awaitTermination(1, TimeUnit.DAYS);
      } catch (InterruptedException again) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static ExecutorService newPool(int threads) {
    return Executors.newFixedThreadPool(threads, work -> new Thread(work, "joist-parallel"));
  }

  /**
   * Passes the results on in the items' order, on the calling thread. Few are held at a time. Items
   * are started in their order. After a failure, those that are still running are interrupted.
   */
  public static <T, R> void forEach(
      List<T> items, int threads, IOFunction<T, R> map, IOConsumer<R> results) throws IOException {
    if (items.size() == 1 || threads == 1) {
      for (T item : items) {
        results.accept(map.apply(item));
      }
      return;
    }
    ExecutorService pool = newPool(threads);
    try {
      Deque<Future<R>> pending = new ArrayDeque<>();
      for (Iterator<T> rest = items.iterator(); rest.hasNext() || !pending.isEmpty(); ) {
        while (rest.hasNext() && pending.size() < 4 * threads) {
          T item = rest.next();
          pending.add(pool.submit(() -> map.apply(item)));
        }
        results.accept(await(pending.remove()));
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static <R> R await(Future<R> result) throws IOException {
    try {
      return result.get();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException failed) {
      if (failed.getCause() instanceof Error error) {
        throw error;
      }
      if (failed.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      throw failed.getCause() instanceof IOException io ? io : new IOException(failed.getCause());
    }
  }
}
