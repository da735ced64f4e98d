package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.JoinStats;
import java.io.Serializable;

/** A further condition on a pair of candidates. Each side carries what it needs in one cell. */
public interface Residual extends Serializable {
  /** Returns the number of that cell. */
  int cell(Side side);

  Test newTest();

  /** The condition, for one thread. */
  interface Test {
    /**
     * Returns the pairs that satisfy it, with one bit for each.
     *
     * @param leftCells the {@link Span} of each pair's left cell
     * @param stats told of a row whose value is bad. Its pair does not pass.
     */
    long passing(
        byte[] lefts,
        long[] leftCells,
        byte[] rights,
        long[] rightCells,
        int count,
        JoinStats stats);
  }
}
