package dev.joist.storage.s3;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.function.IOConsumer;

/** Makes requests side by side, since each spends its time waiting. */
public final class Requests {
  private static final int THREADS = 12;

  private Requests() {}

  /**
   * Makes a request for each item. It throws the first failure, and starts no request after that.
   * Even if interrupted, it waits for the requests in flight, so that the caller can undo them all.
   */
  public static <T> void forEach(Collection<T> items, IOConsumer<T> request) throws IOException {
    Queue<T> waiting = new ConcurrentLinkedQueue<>(items);
    Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    Runnable work =
        () -> {
          try {
            for (T item = waiting.poll();
                item != null && failures.isEmpty();
                item = waiting.poll()) {
              request.accept(item);
            }
          } catch (IOException | RuntimeException | Error failure) {
            failures.add(failure);
          }
        };
    CompletableFuture<?>[] threads = new CompletableFuture<?>[Math.min(THREADS, items.size())];
    Arrays.setAll(
        threads,
        any -> CompletableFuture.runAsync(work, run -> new Thread(run, "joist-s3").start()));
    CompletableFuture.allOf(threads).join();
    Throwable first = failures.peek();
    if (first instanceof IOException failure) {
      throw failure;
    }
    if (first instanceof RuntimeException failure) {
      throw failure;
    }
    if (first instanceof Error failure) {
      throw failure;
    }
  }
}
