package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;

/** Pairs each matched row of a left batch with one of the {@link NumberedRows}. For one thread. */
final class Partners {
  /** The number of each row's partner, or 0 if it has none. The caller sets them for each batch. */
  final int[] chosen = new int[RowBatch.MAX_ROWS];

  private final NumberedRows rights;
  private final RowBatch partners;

  @SuppressWarnings("unused") // Keeps the prefetching loads from being optimized away.
  private long touched;

  Partners(JoinCondition condition, NumberedRows rights) {
    this.rights = rights;
    partners = condition.right().newBatch();
  }

  void pairAndComplete(RowBatch rows, long matched, long multiple, MatchConsumer out)
      throws IOException {
    if (matched != 0) {
      for (int row = 0; row < rows.count(); row++) {
        chosen[row] = rights.offset(chosen[row]);
      }
      touched += HashLookup.touchRows(rights.bytes(), chosen, rows.count(), 48);
      partners.gather(rights.bytes(), chosen, rows.count());
    }
    out.pairAndComplete(Side.LEFT, rows, partners, matched, multiple);
  }
}
