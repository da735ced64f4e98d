package dev.joist.kernel.join;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.JoinStats;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link Reduction}, in a numbered slot for each left row or key. Matches may come
 * in any order, since each has a place that rises with its file and line. For one thread.
 */
public interface Reducer extends Closeable {
  /**
   * Computes what it needs of a set of pairs. Each is a row of {@code rights}, with the left row
   * whose number stands at the same index.
   *
   * @param lefts null if it reads only the right
   * @param stats told of a row whose value is bad
   */
  void evaluate(
      @Nullable RowBatch lefts, int[] leftRows, RowBatch rights, long pairs, JoinStats stats);

  /** Adds some of those pairs to their slots, and returns the ones that were the best so far. */
  long add(long pairs, int[] slots, long[] places) throws IOException;

  /** Adds a slot's state to a buffer, as a partial result. */
  void writePartial(int slot, Bytes out) throws IOException;

  /**
   * Adds partial results to their slots, and returns the ones that were the best so far.
   *
   * @param states where each one's state begins in an array
   */
  long merge(
      RowBatch partials,
      long rows,
      byte[] bytes,
      int[] states,
      int[] slots,
      long[] places,
      JoinStats stats)
      throws IOException;

  /** Returns the place of the match that a slot has chosen. */
  default long chosen(int slot) {
    throw new IllegalStateException("It makes its partners");
  }

  /** Returns whether it cannot tell that match from the next best. */
  default boolean isTied(int slot) {
    return false;
  }

  /**
   * Makes the partners of some slots, which must come in rising order if anything was spilled.
   *
   * @param matches how many each has had
   */
  default void make(int[] slots, long[] matches, int count, RowBatch.Sink out) throws IOException {
    throw new IllegalStateException("It chooses its partners");
  }

  void clear(int slot);

  /** Returns the memory of the values that it holds, beyond its slots' own. */
  long valueBytes();

  /** Returns the part of that which may all end up in one partial result. */
  default long listedBytes() {
    return 0;
  }

  @Override
  default void close() throws IOException {}
}
