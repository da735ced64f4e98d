package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.util.function.BiConsumer;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Takes what a matcher finds. A row is a cursor, valid only during the call. For one thread. */
public interface MatchConsumer {
  /** Announces pairs, and returns whether each is then to be passed to {@link #pair}. */
  boolean wantsPairs(long count);

  void pair(Row left, Row right) throws IOException;

  /** The rows of the other side that have one key. */
  interface Matches {
    void forEach(IOConsumer<Row> action) throws IOException;
  }

  /**
   * Takes the place of {@link #pair} in a join on equal keys when {@link #wantsPairs} returned
   * false. The consumer can still inspect the row and its matches.
   */
  default void skipPairs(Side side, Row row, Matches matches) throws IOException {}

  /**
   * Takes each row of either side exactly once, when its matches are known.
   *
   * @param matches 0, 1, or any greater number for more than one
   */
  void complete(Side side, Row row, long matches) throws IOException;

  /**
   * Completes each row of a batch, in order.
   *
   * @param matched the rows that have a match
   * @param multiple those that have more than one
   */
  void complete(Side side, RowBatch rows, long matched, long multiple) throws IOException;

  /**
   * Handles a batch in which each matched row has one pair: it counts and takes the pairs, and
   * completes every row, in order.
   *
   * @param partners the other row of each pair, at the same index
   */
  void pairAndComplete(Side side, RowBatch rows, RowBatch partners, long matched, long multiple)
      throws IOException;

  /**
   * Like {@link #pairAndComplete} for left rows, where the partners are totals and no rows of the
   * right.
   */
  default void completeWithTotals(RowBatch lefts, RowBatch totals, long matched, long multiple)
      throws IOException {
    pairAndComplete(Side.LEFT, lefts, totals, matched, multiple);
  }

  /** Returns what must see each pair that goes into totals, if anything must. */
  default @Nullable BiConsumer<Row, Row> inspector() {
    return null;
  }

  /**
   * Takes the right row that was chosen for a key which no left row has, before it is completed.
   */
  default void chosenAlone(Row right, boolean tied) throws IOException {}

  /**
   * Returns the counts, for what a matcher knows besides matches: why a row has none, or that it is
   * surplus.
   */
  JoinStats stats();
}
