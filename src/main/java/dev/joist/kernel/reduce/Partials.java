package dev.joist.kernel.reduce;

import dev.joist.job.Side;
import dev.joist.kernel.join.HeldRows;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.Reduction;
import dev.joist.kernel.row.PackedLongs;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;

/**
 * Feeds a {@link Reducer} the right's rows by key. A row is either one of the input's, or a partial
 * result, whose cell has the number of rows that it stands for and then their state. One that
 * stands for none only brings another spelling of its key. For one thread.
 */
final class Partials {
  private final Reducer reducer;
  private final int cell;
  private final long[] places = new long[RowBatch.MAX_ROWS];
  private final int[] states = new int[RowBatch.MAX_ROWS];
  private long nextPlace;

  Partials(Reduction reduction, Reducer reducer) {
    this.reducer = reducer;
    cell = reduction.partialCell();
  }

  /** Returns how many of the input's rows a row stands for, given its partial cell. */
  static long rows(byte[] bytes, long cell) {
    return Span.length(cell) == 0 ? 1 : PackedLongs.read(bytes, Span.start(cell));
  }

  long rows(RowBatch batch, int row) {
    return rows(batch.cellBytes(cell), batch.cell(cell, row));
  }

  /**
   * Completes a right row of either kind. Partial results are made only where no output has the
   * right's rows.
   */
  static void complete(Row right, int cell, long matches, MatchConsumer out) throws IOException {
    if (Span.length(right.cell(cell)) == 0) {
      out.complete(Side.RIGHT, right, matches);
    } else {
      out.stats().side(Side.RIGHT).count(right, matches, rows(right.bytes(), right.cell(cell)));
    }
  }

  /** Likewise for a batch. */
  static void complete(RowBatch rights, int cell, long matched, long multiple, MatchConsumer out)
      throws IOException {
    long own = rights.emptyCells(cell);
    if (own == rights.all()) {
      out.complete(Side.RIGHT, rights, matched, multiple);
    } else if (own == 0) {
      out.stats()
          .side(Side.RIGHT)
          .count(
              rights,
              matched,
              multiple,
              row -> rows(rights.cellBytes(cell), rights.cell(cell, row)));
    } else {
      for (int row = 0; row < rights.count(); row++) {
        complete(rights.row(row), cell, (matched >>> row & 1) + (multiple >>> row & 1), out);
      }
    }
  }

  /**
   * Adds a set of a batch's rows, and returns those that were the best of their slot so far. Every
   * row of each batch takes the next place, from 0.
   */
  long add(RowBatch batch, long rows, int[] slots, JoinStats stats) throws IOException {
    for (int row = 0; row < batch.count(); row++) {
      places[row] = nextPlace++;
    }
    long own = batch.hasColumns() ? rows : rows & batch.emptyCells(cell);
    long best = 0;
    if (own != 0) {
      reducer.evaluate(null, slots, batch, own, stats);
      best = reducer.add(own, slots, places);
    }
    long partial = 0;
    for (long rest = rows & ~own; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      states[row] = PackedLongs.end(batch.cellBytes(cell), Span.start(batch.cell(cell, row)));
      partial |= rows(batch, row) > 0 ? 1L << row : 0;
    }
    return partial == 0
        ? best
        : best | reducer.merge(batch, partial, batch.cellBytes(cell), states, slots, places, stats);
  }

  /** Keeps those of the last batch's best rows that are still chosen. */
  void keep(RowBatch batch, long best, int[] slots, HeldRows chosen) {
    for (long rest = best; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      if (reducer.chosen(slots[row]) == places[row]) {
        chosen.put(slots[row], batch.row(row), places[row]);
      }
    }
  }
}
