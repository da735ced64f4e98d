package dev.joist.storage;

import java.io.Closeable;
import java.io.IOException;
import org.slf4j.LoggerFactory;

/**
 * Runs clean-up once a run's outcome is settled. A failure is only logged, since it must not fail a
 * run that has published its result.
 */
final class Cleanup {
  private Cleanup() {}

  static void attempt(String what, Closeable work) {
    // Hadoop refuses calls from an interrupted thread, so the flag is cleared and later restored.
    boolean interrupted = Thread.interrupted();
    try {
      work.close();
    } catch (IOException | RuntimeException failure) {
      if (!ScratchFolder.isShuttingDown()) {
        LoggerFactory.getLogger(Cleanup.class).warn("Could not {}: {}", what, failure.toString());
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
