package dev.joist.runner;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.apache.beam.sdk.values.TupleTag;

/**
 * Initializes Beam's classes on background threads while the command reads its arguments and plans.
 * Other code must call {@link #await} before it uses Beam, because two threads that initialize
 * mutually dependent classes can deadlock.
 */
public final class Preloader {
  private static final Queue<Thread> THREADS = new ConcurrentLinkedQueue<>();

  private Preloader() {}

  /**
   * Starts loading Beam's protocol buffer classes. They do not depend on Beam's SDK and create no
   * logger, so this may be called before log levels are set.
   */
  public static void loadModel() {
    start(RunnerApi::getDescriptor);
  }

  /**
   * Starts loading the SDK classes that every {@code ParDo} needs. They do not use the protocol
   * buffers, so this can run beside {@link #loadModel}.
   */
  public static void loadSdk() {
    start(
        () -> {
          DoFnSignatures.getSignature(EmptyFn.class);
          Object unused = new TupleTag<Void>();
        });
  }

  private static void start(Runnable load) {
    Thread thread = new Thread(load, "joist-preloader");
    thread.setDaemon(true);
    thread.start();
    THREADS.add(thread);
  }

  /** Waits until all that was started is loaded, or until the caller is interrupted. */
  public static void await() {
    try {
      for (Thread thread = THREADS.peek(); thread != null; thread = THREADS.peek()) {
        thread.join();
        THREADS.remove(thread);
      }
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
    }
  }

  private static final class EmptyFn extends DoFn<Void, Void> {
    private static final long serialVersionUID = 1L;

    @ProcessElement
    public void process(ProcessContext unused) {}
  }
}
