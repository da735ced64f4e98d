package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;
import org.apache.commons.io.function.IOConsumer;

/** Takes what a matcher finds. A row is a cursor, valid only during the call. For one thread. */
public interface MatchConsumer {
  /** Announces pairs, and returns whether each is then to be passed to {@link #pair}. */
  boolean wantsPairs(long count);

  void pair(Row left, Row right) throws IOException;

  /** The rows of the other side that have one key. */
  interface Matches {
    void forEach(IOConsumer<Row> action) throws IOException;
  }

  /** Shows it a row of a join on equal keys whose pairs it did not want, and that row's matches. */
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
   * Announces and takes the one pair of each matched row of a batch, and completes each row, in
   * order.
   *
   * @param partners has the other row of each pair, in the same place
   */
  void pairAndComplete(Side side, RowBatch rows, RowBatch partners, long matched, long multiple)
      throws IOException;

  /**
   * Says why left rows of a join on order, which had all that they need to match, did not.
   *
   * @param noKey those whose key no right row has
   * @param outOfRange the others
   */
  void countMisses(int noKey, int outOfRange);

  /** Says, besides its being completed, that a row of a paired join is one too many for its key. */
  void countSurplus(Side side, Row row);

  /** Shows it the first right row of a key and a later one, where keys are cleaned. */
  void compareSpellings(Row first, Row later);

  /** Says why one left row did not match. */
  default void countMiss(boolean keyIsThere) {
    countMisses(keyIsThere ? 0 : 1, keyIsThere ? 1 : 0);
  }
}
