package dev.joist.kernel.parallel;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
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

  /** Passes the results on in the items' order, on the calling thread. Few are held at a time. */
  public static <T, R> void forEach(
      List<T> items, int threads, IOFunction<T, R> map, IOConsumer<R> results) throws IOException {
    if (items.size() == 1) {
      results.accept(map.apply(items.get(0)));
      return;
    }
    ExecutorService pool =
        Executors.newFixedThreadPool(threads, work -> new Thread(work, "joist-planning"));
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
