package dev.joist.kernel.search;

import dev.joist.job.Side;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.stats.JoinStats;
import java.io.Closeable;
import java.io.IOException;

/**
 * Decides what becomes of a left row's matches, which it is given one at a time and in any order.
 * It keeps its state in numbered slots, since a join that does not fit in memory has many left rows
 * open at once. For one thread.
 */
public interface Selector extends Closeable {
  /** Announces a batch of pairs, before any of the matches among them is added. */
  default void begin(Pairs pairs, long matches, JoinStats stats) {}

  /**
   * Adds a match of the left row in a slot.
   *
   * @param place rises with the right row's file and line
   */
  void add(int slot, Pairs pairs, int pair, long place, MatchConsumer out) throws IOException;

  /** Completes the left row in a slot, which has had so many matches, and empties the slot. */
  void finish(int slot, Row left, long matches, MatchConsumer out) throws IOException;

  /** Completes a right row that has been a match 0, 1 or more times. */
  default void finishRight(Row right, long place, int matches, MatchConsumer out)
      throws IOException {
    out.complete(Side.RIGHT, right, matches);
  }

  /** Returns about how much memory a slot takes, given the size of a right row. */
  default long slotBytes(long rightRowBytes) {
    return 0;
  }

  @Override
  default void close() throws IOException {}
}
