package dev.joist.kernel.reduce;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.HeldRows;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.Reduction;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.List;

/**
 * Joins rows that all have one key, however many they are, by reducing the right's as they pass.
 */
final class OneKeyReduction {
  private final JoinCondition condition;
  private final Reduction reduction;
  private final Reducer reducer;
  private final MatchConsumer out;
  private final HeldRows chosen;
  private final Bytes buffer = new Bytes();

  /** Every row has the first slot, and the one partner lies at the start of its array. */
  private final int[] zeros = new int[RowBatch.MAX_ROWS];

  private long rightRows;

  OneKeyReduction(JoinCondition condition, Reducer reducer, MatchConsumer out) {
    this.condition = condition;
    reduction = requireNonNull(condition.reduction());
    this.reducer = reducer;
    this.out = out;
    chosen = new HeldRows(condition.right());
  }

  void join(List<Slice> left, List<Slice> right) throws IOException {
    Partials partials = new Partials(reduction, reducer);
    forEachBatch(
        Side.RIGHT,
        right,
        rows -> {
          partials.keep(rows, partials.add(rows, rows.all(), zeros, out.stats()), zeros, chosen);
          for (int row = 0; row < rows.count(); row++) {
            rightRows += partials.rows(rows, row);
          }
        });
    long leftRows = Slice.totalRows(left);
    if (rightRows == 0) {
      forEachBatch(Side.LEFT, left, rows -> out.complete(Side.LEFT, rows, 0, 0));
    } else if (leftRows > 0) {
      pair(left);
    } else if (chosen.has(0)) {
      out.chosenAlone(chosen.row(0), reducer.isTied(0));
    }
    Slice.forEachRow(
        right,
        buffer,
        condition.right().newRow(),
        row -> Partials.complete(row, reduction.partialCell(), leftRows, out));
  }

  private void pair(List<Slice> left) throws IOException {
    Bytes partner = new Bytes();
    if (reduction.made() == null) {
      chosen.row(0).write(partner);
    } else {
      reducer.make(zeros, new long[] {rightRows}, 1, totals -> totals.write(0, partner));
    }
    ReducedPairs pairs = new ReducedPairs(condition);
    forEachBatch(
        Side.LEFT,
        left,
        rows ->
            pairs.complete(
                rows,
                partner.array(),
                zeros,
                rows.all(),
                rightRows > 1 ? rows.all() : 0,
                reducer.isTied(0) ? rows.all() : 0,
                out));
  }

  private void forEachBatch(Side side, List<Slice> slices, RowBatch.Sink action)
      throws IOException {
    RowBatch batch = condition.layout(side).newBatch();
    Slice.forEach(slices, buffer, encoded -> batch.readAll(encoded, action));
  }
}
