package dev.joist.kernel.join;

import dev.joist.kernel.row.RowBatch;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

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
   * Returns what completes the build rows, as at most so many parts in their order. The parts may
   * run at the same time. Called on one matcher, once it has the findings of all the others.
   */
  List<IOConsumer<MatchConsumer>> completion(int maxParts);

  /** Runs that completion as one part. */
  default void finishBuildSide(MatchConsumer out) throws IOException {
    completion(1).get(0).accept(out);
  }
}
