package dev.joist.kernel.join;

import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.List;

/** One side of a join, in memory and indexed. Once loaded it is only read, by any thread. */
public interface BuildSide {
  /**
   * Replaces the contents, and ends the use of earlier matchers. The same rows in the same order
   * give the same {@link JoinMatcher#findings} on every machine.
   *
   * @return false, leaving it of no use, if the rows need more memory than this
   */
  boolean tryLoad(List<Slice> rows, long maxBytes) throws IOException;

  /** Replaces the contents, whatever memory that takes. */
  default void load(List<Slice> rows) throws IOException {
    tryLoad(rows, Long.MAX_VALUE);
  }

  /** Returns a matcher that has counted nothing yet. */
  JoinMatcher newMatcher();
}
