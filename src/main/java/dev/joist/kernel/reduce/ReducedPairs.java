package dev.joist.kernel.reduce;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;

/** Hands left rows on with the partners that their matches were reduced to. For one thread. */
public final class ReducedPairs {
  private final boolean areTotals;
  private final RowBatch partners;

  public ReducedPairs(JoinCondition condition) {
    RowLayout made = requireNonNull(condition.reduction()).made();
    areTotals = made != null;
    partners = (made == null ? condition.right() : made).newBatch();
  }

  /**
   * Completes a batch.
   *
   * @param offsets where each row's partner lies in an array. One with no match has that of any
   *     partner.
   * @param tied the rows whose best two matches tie
   */
  public void complete(
      RowBatch lefts,
      byte[] bytes,
      int[] offsets,
      long matched,
      long multiple,
      long tied,
      MatchConsumer out)
      throws IOException {
    if (matched != 0) {
      partners.gather(bytes, offsets, lefts.count());
    }
    for (long rest = tied; rest != 0; rest &= rest - 1) {
      out.stats().countTie(lefts.row(Long.numberOfTrailingZeros(rest)));
    }
    if (areTotals) {
      out.completeWithTotals(lefts, partners, matched, multiple);
    } else {
      out.pairAndComplete(Side.LEFT, lefts, partners, matched, multiple);
    }
  }
}
