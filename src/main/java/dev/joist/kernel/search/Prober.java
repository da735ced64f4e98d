package dev.joist.kernel.search;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.join.PairTest;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;

/** Lists the candidates of left rows, and tests them a batch of pairs at a time. For one thread. */
final class Prober {
  private final NumberedRows rights;
  private final NumberedRows.GroupFinder groups;
  private final CandidateSearch.Finder finder;
  private final PairTest test;

  /** Whether the finder applies the residual, so that what it finds has passed. */
  private final boolean finderTests;

  private final Pairs pairs;
  private final Row candidate;
  private int count;
  private int ended;

  /**
   * Takes what is found for a batch of left rows. Each row's pairs come before its end, and the
   * rows in order.
   */
  interface Listener {
    /** Announces a batch of pairs, before any of those that passed is handed on. */
    void begin(Pairs pairs, long passed) throws IOException;

    void pair(Pairs pairs, int pair) throws IOException;

    /** Ends a left row. */
    void end(Pairs pairs, int row, Lookup found) throws IOException;
  }

  /** How far the search for a left row got. */
  enum Lookup {
    MISSING_VALUE,
    NO_KEY,
    KEY_FOUND
  }

  Prober(
      JoinCondition condition,
      CandidateSearch search,
      NumberedRows rights,
      CandidateSearch.Finder finder,
      PairTest test) {
    this.rights = rights;
    this.finder = finder;
    this.test = test;
    groups = rights.newGroupFinder();
    finderTests = search.nearness(condition).isPresent();
    pairs = new Pairs(condition);
    candidate = condition.right().newRow();
  }

  void probe(RowBatch lefts, Listener out, JoinStats stats) throws IOException {
    long comparable = groups.comparable(lefts);
    long keyed = groups.find(lefts, comparable);
    pairs.begin(lefts);
    ended = 0;
    for (long rest = keyed; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      finder.find(
          lefts,
          row,
          groups.group(row),
          right -> test.passes(pairs.left(row), rights.read(right, candidate), stats),
          right -> {
            pairs.leftRows[count] = row;
            pairs.rightRows[count++] = right;
            if (count == RowBatch.MAX_ROWS) {
              flush(comparable, keyed, out, stats);
            }
          });
    }
    if (count > 0) {
      flush(comparable, keyed, out, stats);
    }
    endRowsBefore(lefts.count(), comparable, keyed, out);
  }

  private void flush(long comparable, long keyed, Listener out, JoinStats stats)
      throws IOException {
    pairs.gather(rights, count);
    count = 0;
    long passed =
        finderTests
            ? pairs.partners().all()
            : test.passing(pairs.lefts(), pairs.leftRows, pairs.partners(), stats);
    out.begin(pairs, passed);
    for (long rest = passed; rest != 0; rest &= rest - 1) {
      int pair = Long.numberOfTrailingZeros(rest);
      endRowsBefore(pairs.leftRows[pair], comparable, keyed, out);
      out.pair(pairs, pair);
    }
  }

  private void endRowsBefore(int row, long comparable, long keyed, Listener out)
      throws IOException {
    for (; ended < row; ended++) {
      out.end(
          pairs,
          ended,
          (keyed >>> ended & 1) != 0
              ? Lookup.KEY_FOUND
              : (comparable >>> ended & 1) != 0 ? Lookup.NO_KEY : Lookup.MISSING_VALUE);
    }
  }
}
