package dev.joist.compute.reduce;

import dev.joist.compute.PairOperands;
import dev.joist.job.BadDataException;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Makes a row of totals for each slot. */
final class TotalsReducer implements Reducer, VectorEncoder.Refusals {
  private final Accumulator[] accumulators;
  private final PairOperands operands;
  private final ColumnVector[] values;
  private final VectorEncoder encoder;

  /**
   * A reducer whose layout numbers the columns in order, and has an empty text after them for a
   * key.
   */
  TotalsReducer(
      List<Aggregation.Column> columns,
      List<Accumulator> accumulators,
      PairOperands operands,
      RowLayout made) {
    this.accumulators = accumulators.toArray(Accumulator[]::new);
    this.operands = operands;
    values =
        columns.stream()
            .map(column -> new ColumnVector(column.origin()))
            .toArray(ColumnVector[]::new);
    encoder =
        VectorEncoder.withoutKey(
            made, values, columns.stream().map(Aggregation.Column::type).toList());
  }

  @Override
  public void evaluate(
      @Nullable RowBatch lefts, int[] leftRows, RowBatch rights, long pairs, JoinStats stats) {
    operands.begin(lefts, leftRows, rights, pairs, stats);
    for (Accumulator each : accumulators) {
      each.evaluate(pairs);
    }
    operands.noteFaults(pairs);
  }

  @Override
  public long add(long pairs, int[] slots, long[] places) throws IOException {
    for (Accumulator each : accumulators) {
      each.add(pairs & ~operands.evaluator().badRows(), slots, places);
    }
    return 0;
  }

  @Override
  public void writePartial(int slot, Bytes out) throws IOException {
    for (Accumulator each : accumulators) {
      each.writePartial(slot, out);
    }
  }

  @Override
  public long merge(
      RowBatch partials,
      long rows,
      byte[] bytes,
      int[] states,
      int[] slots,
      long[] places,
      JoinStats stats)
      throws IOException {
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int at = states[row];
      try {
        for (Accumulator each : accumulators) {
          at = each.merge(slots[row], bytes, at, places[row]);
        }
      } catch (BadValueException clash) {
        throw SlotKinds.inKeyOf(partials.row(row), clash);
      }
    }
    return 0;
  }

  @Override
  public void make(int[] slots, long[] matches, int count, RowBatch.Sink out) throws IOException {
    for (int column = 0; column < values.length; column++) {
      Bytes bytes = values[column].clear();
      for (int row = 0; row < count; row++) {
        int start = bytes.size();
        if (accumulators[column].finish(slots[row], matches[row], bytes)) {
          values[column].set(row, start, bytes.size());
        } else {
          values[column].setNulls(1L << row);
        }
      }
    }
    encoder.encode(count, 0, null, out, this);
  }

  @Override
  public void refuse(int row, BadValueException bad) {
    throw new BadDataException(
        "A value of --aggregate cannot be written: "
            + bad.reason()
            + ". Round its argument, or write another format.");
  }

  @Override
  public void clear(int slot) {
    for (Accumulator each : accumulators) {
      each.clear(slot);
    }
  }

  @Override
  public long valueBytes() {
    long bytes = 0;
    for (Accumulator each : accumulators) {
      bytes += each.valueBytes();
    }
    return bytes;
  }

  @Override
  public long listedBytes() {
    long bytes = 0;
    for (Accumulator each : accumulators) {
      bytes += each.listedBytes();
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(accumulators);
  }
}
