package dev.joist.kernel.search;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * How one kind of match lists the candidates of a left row, among the right rows that have its key.
 */
public interface CandidateSearch extends Serializable {
  /** Returns what a plan calls it. */
  String name();

  /** Returns the memory that a row takes in its index, beyond what it would in a hash table. */
  int bytesPerRow();

  /** Indexes rows, and returns what gives each thread a finder of its own. */
  Supplier<Finder> index(JoinCondition condition, NumberedRows rows);

  /**
   * Returns whether two rows of one key are candidates. It is the definition that an index is held
   * to.
   */
  boolean admits(JoinCondition condition, Row left, Row right);

  /**
   * Returns how rows that do not fit in memory are sorted, so that most parts of one side need not
   * meet most parts of the other.
   */
  Optional<Locality> locality();

  /**
   * Returns the order in which a left row tries its candidates, if it takes only the first that
   * passes the residual.
   */
  default Optional<Nearness> nearness(JoinCondition condition) {
    return Optional.empty();
  }

  /** Lists candidates. For one thread. */
  interface Finder {
    /**
     * Hands on the numbers of a left row's candidates: in file order, unless they are to be
     * reduced.
     *
     * @param passes applies the residual to a right row. Only a search that has a {@link #nearness}
     *     does that itself.
     */
    void find(RowBatch lefts, int row, int group, IntPredicate passes, Found out)
        throws IOException;
  }

  /** Takes the number of a right row. */
  interface Found {
    void accept(int right) throws IOException;
  }

  /** Compares two candidates of a left row. */
  interface Nearness {
    /**
     * Returns a negative number if the first is tried first, given the places of both in their
     * file.
     */
    int compare(Row left, Row one, long onePlace, Row other, long otherPlace);
  }

  /** Where the rows of each side lie on the scale of their first compared value. */
  interface Locality {
    /** Returns the {@link Span} of the least value in a side's cell. */
    long least(Side side, byte[] bytes, long cell);

    long greatest(Side side, byte[] bytes, long cell);

    /** Returns whether those two may differ. */
    default boolean hasRanges(Side side) {
      return false;
    }

    /**
     * Returns false only if no left row whose values lie in one extent can match a right row whose
     * values lie in another.
     */
    boolean mayMeet(Extent left, Extent right);
  }
}
