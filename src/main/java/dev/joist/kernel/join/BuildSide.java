package dev.joist.kernel.join;

import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.List;

/**
 * The build side of a join, in memory and indexed. Once loaded it is read-only, so threads can
 * share it.
 */
public interface BuildSide {
  /**
   * Replaces the contents, which invalidates earlier matchers.
   *
   * @param threads how many may build it. With one, the same rows in the same order give the same
   *     {@link JoinMatcher#findings} on every machine. With more, only this table's own can be
   *     merged.
   * @return false if the rows need more than {@code maxBytes}, in which case the table must not be
   *     probed
   */
  boolean tryLoad(List<Slice> rows, long maxBytes, int threads) throws IOException;

  /** Replaces the contents, whatever memory that takes. */
  default void load(List<Slice> rows) throws IOException {
    tryLoad(rows, Long.MAX_VALUE, 1);
  }

  /** Returns a matcher that has counted nothing yet. */
  JoinMatcher newMatcher();
}
