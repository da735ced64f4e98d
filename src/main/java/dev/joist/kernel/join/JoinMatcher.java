package dev.joist.kernel.join;

import dev.joist.kernel.row.RowBatch;
import java.io.IOException;

/** Finds the matches of probe rows in a {@link BuildSide}. For one thread. */
public interface JoinMatcher {
  /** Passes on the pairs of a batch of probe rows, and completes each of those rows, in order. */
  void probe(RowBatch rows, MatchConsumer out) throws IOException;

  /**
   * Returns what its probes have found out about the build rows, such as how often each matched.
   */
  byte[] findings();

  /** Merges the {@link #findings} of another task that probed an identical table. */
  void addFindings(byte[] others);

  /**
   * Completes the build rows, in their order. Called on one matcher, once it has the findings of
   * all the others.
   */
  void finishBuildSide(MatchConsumer out) throws IOException;
}
