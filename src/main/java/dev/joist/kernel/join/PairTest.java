package dev.joist.kernel.join;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.stats.JoinStats;
import org.jspecify.annotations.Nullable;

/**
 * Applies a join's {@link Residual}, if it has one, to single pairs or to batches of them. For one
 * thread.
 */
public final class PairTest {
  private final Residual.@Nullable Test test;
  private final int leftCell;
  private final int rightCell;
  private final long[] lefts = new long[RowBatch.MAX_ROWS];
  private final long[] rights = new long[RowBatch.MAX_ROWS];

  public PairTest(JoinCondition condition) {
    Residual residual = condition.residual();
    test = residual == null ? null : residual.newTest();
    leftCell = residual == null ? RowTemplate.NO_CELL : residual.cell(Side.LEFT);
    rightCell = residual == null ? RowTemplate.NO_CELL : residual.cell(Side.RIGHT);
  }

  public boolean passesAll() {
    return test == null;
  }

  public boolean passes(Row left, Row right, JoinStats stats) {
    return test == null
        || passes(left.bytes(), left.cell(leftCell), right.bytes(), right.cell(rightCell), stats);
  }

  /** Tests a pair by its two cells. */
  public boolean passes(
      byte[] leftBytes, long left, byte[] rightBytes, long right, JoinStats stats) {
    lefts[0] = left;
    rights[0] = right;
    return requireNonNull(test).passing(leftBytes, lefts, rightBytes, rights, 1, stats) != 0;
  }

  /**
   * Returns the pairs that pass. Each is a row of {@code partners}, with the left row whose number
   * stands at the same index.
   */
  public long passing(RowBatch batch, int[] leftRows, RowBatch partners, JoinStats stats) {
    if (test == null) {
      return partners.all();
    }
    for (int pair = 0; pair < partners.count(); pair++) {
      lefts[pair] = batch.cell(leftCell, leftRows[pair]);
      rights[pair] = partners.cell(rightCell, pair);
    }
    return test.passing(
        batch.cellBytes(leftCell),
        lefts,
        partners.cellBytes(rightCell),
        rights,
        partners.count(),
        stats);
  }
}
